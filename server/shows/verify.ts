import { createReadStream } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { bySide, SIDES, type Side } from '../../shared/ballots/choices.ts';
import { RulingBook } from '../../shared/ballots/rulings.ts';
import { fileDigest } from '../../shared/fights/commitment.ts';
import type { PublishedBallot } from '../../shared/open-data/ballots.ts';
import { unescapeCell } from '../../shared/ratings/cells.ts';
import { nameFromKey } from '../../shared/shows/names.ts';
import {
  redactShow,
  showFileSchema,
  showResultsSchema,
  standingsFileSchema,
  type RecordedRound,
  type ShowFile,
} from '../../shared/shows/record.ts';
import { playOf, scoreShow, type Standings } from '../../shared/shows/scoring.ts';
import { checkCommitment } from '../fights/verify.ts';
import type { Audit } from '../open-data/verify/audit.ts';
import type { Bundle, ChainCheck } from '../open-data/verify/chain.ts';
import { recountBallots, rulingsIn } from '../open-data/verify/recount.ts';
import { readRedactable } from '../open-data/verify/redacted.ts';
import { checkServedFiles } from '../open-data/verify/served-files.ts';
import { csvRows } from '../open-data/verify/votes-file.ts';

/** In earlier formats, `guesses.csv` had only the guesses that were made, by voter key, and leaders had names. */
const PLAYER_KEYS_FROM_FORMAT = 5;

const PARTS: Record<keyof Standings, string> = {
  splits: "the rounds' splits",
  answers: 'the right guesses',
  scores: "the players' scores",
  leaders: 'the best guessers',
  podium: "the models' places",
};

function checkRound(bundle: Bundle, round: RecordedRound, book: RulingBook, audit: Audit) {
  const { fightId, number, kind } = round;
  const builds = bySide((side) => {
    const { model, original, copy } = round.builds[side];
    return { model, replayHash: fileDigest(kind, original.sha256, copy.sha256) };
  });
  checkCommitment(audit, { label: bundle.label, name: `round ${number}` }, { ...round, builds });
  if (round.voided !== book.isVoid(fightId)) {
    audit.fault('ruling', bundle.label, `round ${number} is not marked as its rulings leave it`);
  }
}

async function checkFiles(bundle: Bundle, round: RecordedRound, audit: Audit) {
  for (const side of SIDES) {
    const build = round.builds[side];
    await checkServedFiles(audit, bundle.label, `${build.model} in round ${round.number}`, build);
  }
}

/** In the very millisecond of the lock, a pick may have come on either side of it. */
function cameLate({ closesAt, lastPosition }: RecordedRound, ballot: PublishedBallot): boolean {
  const lateByMs = Date.parse(ballot.timestamp) - Date.parse(closesAt);
  if (ballot.position > lastPosition || lateByMs > 0) return true;
  return lateByMs === 0 && ballot.reason === 'locked';
}

async function recount(bundle: Bundle, rounds: RecordedRound[], audit: Audit) {
  const played = new Map(
    rounds.map((round) => {
      const models = bySide((side) => round.builds[side].model);
      const made = { picks: new Map<string, Side>(), guesses: new Map<string, string>() };
      return [round.fightId, { ...round, ...made, models, competitors: models }];
    }),
  );
  const isLate = (ballot: PublishedBallot) => {
    const round = played.get(ballot.fightId);
    return round !== undefined && cameLate(round, ballot);
  };
  const notePick = ({ fightId, voterKey, choice, reason }: PublishedBallot) => {
    if (reason === null && voterKey && (choice === 'a' || choice === 'b')) {
      played.get(fightId)?.picks.set(voterKey, choice);
    }
  };
  await recountBallots(bundle, played, audit, notePick, isLate);
  const isKeyedByVoter = bundle.manifest.format < PLAYER_KEYS_FROM_FORMAT;
  const key = isKeyedByVoter ? 'voter_key' : 'player_key';
  const file = createReadStream(bundle.pathOf('guesses.csv'));
  for await (const row of csvRows(file, 'guesses.csv', ['fight_id', key, 'guess'])) {
    played.get(row.fight_id)?.guesses.set(row[key], unescapeCell(row.guess));
  }
  const { standings, best } = scoreShow(
    [...played.values()].map((round) => {
      const { number, guess, picks, guesses } = round;
      const play = playOf(guess, picks, guesses);
      if (isKeyedByVoter) return { ...round, ...play };
      if (guesses.size !== picks.size) {
        const message = `round ${number} does not have one guess for each counted pick`;
        audit.fault('standings', bundle.label, message);
      }
      return { ...round, split: play.split };
    }),
  );
  const leaders = best.map(({ key: voterKey, ...score }) => ({
    name: nameFromKey(voterKey),
    ...score,
  }));
  return { ...standings, leaders: isKeyedByVoter ? leaders : undefined };
}

export const checkShow: ChainCheck = async (bundles, audit) => {
  for (const bundle of bundles) {
    const show = await readRedactable(bundle, 'show.json', showFileSchema, audit);
    const standings = await bundle.json('standings.json', standingsFileSchema);
    const book = new RulingBook(await rulingsIn(bundle));
    for (const round of show.rounds) {
      checkRound(bundle, round, book, audit);
      if (show.takenDown?.[round.fightId] === undefined) await checkFiles(bundle, round, audit);
    }

    const recounted = await recount(bundle, show.rounds, audit);
    for (const [part, name] of Object.entries(PARTS) as [keyof Standings, string][]) {
      if (isDeepStrictEqual(standings[part], recounted[part])) continue;
      audit.fault('standings', bundle.label, `${name} are not what the ballots give`);
    }
    const path = `/api/v1/show-results/${bundle.manifest.subject}`;
    const served = await audit.arena?.json(path, showResultsSchema);
    // Rounds may have been taken down or put back since the file was written.
    const takenDown = { ...show.takenDown, ...served?.takenDown };
    const comparable = (results: ShowFile) => ({ ...redactShow(results, takenDown), takenDown });
    const frozen = { ...show, standings };
    if (served && !isDeepStrictEqual(comparable(served), comparable(frozen))) {
      audit.fault('served', bundle.label, 'the results that it serves are not the frozen ones');
    }
  }
};
