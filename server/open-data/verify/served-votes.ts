import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import { RulingBook, type Ruling } from '../../../shared/ballots/rulings.ts';
import { voteRow, type PublishedBallot, type VoteRow } from '../../../shared/open-data/ballots.ts';
import { DUEL_FOLDERS } from '../../../shared/open-data/duel-files.ts';
import type { Audit } from './audit.ts';
import type { Bundle } from './bundle.ts';
import { ruledAgain, rulingsFileSchema } from './recount.ts';
import { bytesOf, type RemoteArena } from './remote.ts';
import { readVotesFile } from './votes-file.ts';

async function* ballotsIn(bundles: Bundle[]): AsyncGenerator<PublishedBallot, undefined> {
  for (const bundle of bundles) {
    yield* readVotesFile(createReadStream(bundle.pathOf('votes.csv')), 'votes.csv');
  }
}

const nameOf = ({ position, contestId }: PublishedBallot) => `ballot ${position} of ${contestId}`;

function differenceOf(served: PublishedBallot, bundled: PublishedBallot, book: RulingBook) {
  if (nameOf(served) !== nameOf(bundled)) return `${nameOf(bundled)} was dropped or moved`;
  const [found, meant] = [voteRow(served), voteRow(ruledAgain(bundled, book))];
  const columns = Object.keys(meant) as (keyof VoteRow)[];
  const column = columns.find((name) => found[name] !== meant[name]);
  if (!column) return undefined;
  const values = `"${found[column]}", but its bundle and the rulings give "${meant[column]}"`;
  return `${nameOf(served)} has ${column} ${values}`;
}

/** The first way in which a served `votes.csv` is not these bundles' ballots under the rulings. */
async function firstServedDifference(
  bundles: Bundle[],
  served: { arena: RemoteArena; path: string; rulings: Ruling[] },
  { receipts }: Audit,
): Promise<string | undefined> {
  const { arena, path } = served;
  const book = new RulingBook(served.rulings);
  const expected = ballotsIn(bundles);
  const rows = readVotesFile(Readable.from(bytesOf(await arena.get(path))), path);
  try {
    for await (const ballot of rows) {
      const receipt = receipts.get(ballot.ballotId);
      if (ballot.reason === 'closed') {
        // Picks made after the close never count, and are in this file alone.
        if (receipt) receipt.ballot ??= ballot;
        continue;
      }
      const bundled = (await expected.next()).value;
      if (!bundled) {
        const isNew = await closedMeanwhile(arena, bundles, ballot);
        return isNew ? undefined : `${nameOf(ballot)} is in no bundle`;
      }
      const difference = differenceOf(ballot, bundled, book);
      if (difference) return difference;
      if (receipt) receipt.ballot = ballot;
    }
    const left = (await expected.next()).value;
    return left && `${nameOf(left)} was dropped`;
  } finally {
    await expected.return(undefined);
  }
}

async function closedMeanwhile(arena: RemoteArena, checked: Bundle[], ballot: PublishedBallot) {
  const { chains } = await arena.index();
  const chain = chains.find((each) => each.chain === checked[0]?.manifest.chain);
  const newer = chain?.bundles.slice(checked.length) ?? [];
  return newer.some(({ subject }) => subject === ballot.contestId);
}

/** Holds the `votes.csv` that most people download to the bundles and the rulings made since. */
export async function checkServedVotes(
  bundles: Bundle[],
  published: { rulings: Ruling[]; pulled: string[] },
  audit: Audit,
) {
  const { arena } = audit;
  if (!arena) return;
  const folder = DUEL_FOLDERS[bundles[0]?.manifest.sample ? 'sample' : 'crowd'];
  const [path, rulingsPath] = [`${folder}/votes.csv`, `${folder}/rulings.json`];
  const servedRulings = async () => (await arena.json(rulingsPath, rulingsFileSchema)).rulings;

  const rulings = await servedRulings();
  const byNumber = new Map(rulings.map((ruling) => [ruling.number, ruling]));
  for (const ruling of published.rulings) {
    if (isDeepStrictEqual(byNumber.get(ruling.number), ruling)) continue;
    audit.fault('served', rulingsPath, `ruling ${ruling.number} is not as its bundle has it`);
  }
  for (const id of published.pulled) {
    if (rulings.some(({ kind, fightId }) => kind === 'void' && fightId === id)) continue;
    audit.fault('served', rulingsPath, `fight ${id} has no file, but no ruling ever pulled it`);
  }
  const difference = await firstServedDifference(bundles, { arena, path, rulings }, audit);
  if (!difference) return;
  const ruledMeanwhile = (await servedRulings()).length > rulings.length;
  const advice = ruledMeanwhile ? ' (a ruling was made during this check: run it again)' : '';
  audit.fault('served', path, difference + advice);
}
