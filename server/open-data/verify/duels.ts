import type { Ruling } from '../../../shared/ballots/rulings.ts';
import { bySide } from '../../../shared/editions/sides.ts';
import {
  editionFileSchema,
  FIXED_RATING_SETTINGS,
  ratingSettingsSchema,
  type EditionFile,
} from '../../../shared/open-data/duel-files.ts';
import {
  ratedTallies,
  underRulings,
  type NamedBallot,
  type TalliedFight,
} from '../../../shared/open-data/tallies.ts';
import { leaderboardSchema } from '../../../shared/protocol/leaderboard.ts';
import { rateFights, type FightTally } from '../../../shared/ratings/fights.ts';
import type { Audit } from './audit.ts';
import type { Bundle, ChainCheck } from './bundle.ts';
import { checkFight } from './duel-fights.ts';
import { recountBallots, rulingsIn } from './recount.ts';
import { checkServedVotes } from './served-votes.ts';
import { standingsDifferences } from './standings.ts';

const standingsFileSchema = leaderboardSchema.pick({ standings: true });

/** A chain so far. Of its ballots only those that some ruling names are kept, to be moved later. */
class DuelRecord {
  readonly rulings: Ruling[] = [];
  private readonly editions = new Set<string>();
  /** With every first ballot, before any ruling. */
  private readonly fights: TalliedFight[] = [];
  private readonly ruledBallots: NamedBallot[] = [];

  constructor(
    private readonly ruledIds: Set<string>,
    private readonly audit: Audit,
  ) {}

  async addBallots(bundle: Bundle, fights: EditionFile['fights']): Promise<void> {
    const counts = new Map(fights.map((fight) => [fight.id, { ...fight, picks: { a: 0, b: 0 } }]));
    const pairings = new Map(
      fights.map(({ id, promptId, builds }) => [
        id,
        { promptId, competitors: bySide((side) => builds[side].model) },
      ]),
    );
    this.editions.add(bundle.manifest.subject);
    this.fights.push(...counts.values());
    for await (const ballot of recountBallots(bundle, pairings, this.audit)) {
      const { ballotId, fightId, choice, reason, position } = ballot;
      if (choice !== 'a' && choice !== 'b') {
        this.audit.fault('ballot', bundle.label, `ballot ${position} is "${choice}" in a duel`);
      } else if (reason !== 'repeat' && reason !== 'blocked') {
        const picks = counts.get(fightId)?.picks;
        if (picks) picks[choice]++;
        if (this.ruledIds.has(ballotId)) this.ruledBallots.push({ ballotId, fightId, choice });
      }
    }
  }

  addRulings({ label }: Bundle, rulings: Ruling[]): void {
    for (const ruling of rulings) {
      const { number, contestId } = ruling;
      const last = this.rulings.findLast((earlier) => earlier.contestId === contestId);
      if (!this.editions.has(contestId)) {
        this.audit.fault('ruling', label, `ruling ${number} is on ${contestId}, which is not here`);
      } else if (last && last.number >= number) {
        this.audit.fault('ruling', label, `ruling ${number} comes after ruling ${last.number}`);
      }
      this.rulings.push(ruling);
    }
  }

  fightsAsRuled(): TalliedFight[] {
    return underRulings(this.fights, this.ruledBallots, { from: [], to: this.rulings });
  }
}

function checkPicks(bundle: Bundle, stated: TalliedFight[], recount: TalliedFight[], audit: Audit) {
  for (const { id, picks } of stated) {
    const { a, b } = recount.findLast((fight) => fight.id === id)?.picks ?? {};
    if (a === picks.a && b === picks.b) continue;
    const figures = `is stated as ${picks.a} to ${picks.b}, but its ballots give ${a} to ${b}`;
    audit.fault('tally', bundle.label, `fight ${id} ${figures}: a ballot was changed or dropped`);
  }
}

async function checkStandings(bundle: Bundle, tallies: FightTally[], audit: Audit) {
  const { label, manifest } = bundle;
  const settings = await bundle.json('rating-settings.json', ratingSettingsSchema);
  for (const [name, value] of Object.entries(FIXED_RATING_SETTINGS)) {
    if (settings[name] === value) continue;
    audit.fault('standings', label, `its rating setting ${name} is not the method's ${value}`);
  }
  const refit = rateFights(tallies, settings.prior);
  const { standings } = await bundle.json('standings.json', standingsFileSchema);
  for (const line of standingsDifferences(standings, refit)) audit.fault('standings', label, line);

  const path = `/api/v1/leaderboard?through=${manifest.subject}`;
  const served = await audit.arena?.json(path, standingsFileSchema);
  for (const line of served ? standingsDifferences(served.standings, refit) : []) {
    audit.fault('served', label, `${path}: ${line}`);
  }
}

/** Opens every commitment, counts every ballot again, and refits the standings after each edition. */
export const checkDuels: ChainCheck = async (bundles, audit) => {
  const rulingsOf: Ruling[][] = [];
  for (const bundle of bundles) {
    rulingsOf.push((await audit.within(bundle.label, () => rulingsIn(bundle))) ?? []);
  }
  const ruledIds = new Set(rulingsOf.flat().flatMap(({ ballotIds }) => ballotIds));
  const record = new DuelRecord(ruledIds, audit);

  for (const [index, bundle] of bundles.entries()) {
    const recounted = await audit.within(bundle.label, async () => {
      const { fights } = await bundle.json('edition.json', editionFileSchema);
      for (const fight of fights) {
        await audit.within(bundle.label, () => checkFight(bundle, fight, audit));
      }
      await record.addBallots(bundle, fights);
      record.addRulings(bundle, rulingsOf[index] ?? []);
      const ruled = record.fightsAsRuled();
      checkPicks(bundle, fights, ruled, audit);
      return ratedTallies(ruled, record.rulings);
    });
    // Every later fit rests on this one's ballots.
    if (!recounted) return;
    await audit.within(bundle.label, () => checkStandings(bundle, recounted, audit));
  }
  await checkServedVotes(bundles, record.rulings, audit);
};
