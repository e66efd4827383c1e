import type { Ruling } from '../../../shared/ballots/rulings.ts';
import {
  editionFileSchema,
  ratingSettingsOf,
  ratingSettingsSchema,
  type OpenedFight,
} from '../../../shared/duels/bundles/duel-files.ts';
import { ratedTallies, type TalliedFight } from '../../../shared/duels/bundles/tallies.ts';
import { rateKinds, type OfKind } from '../../../shared/duels/leaderboard/kinds.ts';
import { leaderboardSchema, type Leaderboard } from '../../../shared/duels/leaderboard/protocol.ts';
import type { FightTally } from '../../../shared/ratings/fights.ts';
import type { Audit } from '../../open-data/verify/audit.ts';
import type { Bundle, ChainCheck } from '../../open-data/verify/chain.ts';
import { rulingsIn } from '../../open-data/verify/recount.ts';
import { agree, standingsDifferences } from '../../open-data/verify/standings.ts';
import { checkFight, lacksFile } from './fights.ts';
import { DuelRecord } from './record.ts';
import { checkServed, servedRulings } from './served.ts';

const standingsFileSchema = leaderboardSchema.pick({ standings: true, kinds: true });

/** Every kind's table as rows with one key, so that one comparison serves them all. */
const rowsOf = ({ standings, kinds = {} }: Pick<Leaderboard, 'standings' | 'kinds'>) => [
  ...standings,
  ...Object.entries(kinds).flatMap(([kind, rows]) =>
    rows.map((row) => ({ ...row, competitor: `${row.competitor} (${kind})` })),
  ),
];

function checkPicks(bundle: Bundle, stated: TalliedFight[], recount: TalliedFight[], audit: Audit) {
  for (const { id, picks, weights } of stated) {
    const found = recount.findLast((fight) => fight.id === id);
    const { a, b } = found?.picks ?? {};
    const [given, meant] = [weights ?? picks, found?.weights ?? picks];
    if (a !== picks.a || b !== picks.b) {
      const figures = `is stated as ${picks.a} to ${picks.b}, but its ballots give ${a} to ${b}`;
      audit.fault('tally', bundle.label, `fight ${id} ${figures}: a ballot was changed or dropped`);
    } else if (!agree(given.a, meant.a) || !agree(given.b, meant.b)) {
      const figures = `${given.a} to ${given.b}, but its keys give ${meant.a} to ${meant.b}`;
      audit.fault('tally', bundle.label, `fight ${id} is stated to weigh ${figures}`);
    }
  }
}

async function checkStandings(bundle: Bundle, tallies: (FightTally & OfKind)[], audit: Audit) {
  const { label, manifest } = bundle;
  const settings = await bundle.json('rating-settings.json', ratingSettingsSchema);
  const resample = settings.bars === 'resampled';
  for (const [name, value] of Object.entries(ratingSettingsOf(settings.prior, resample))) {
    if (settings[name] === value) continue;
    audit.fault('standings', label, `its rating setting ${name} is not the method's ${value}`);
  }
  const refit = rowsOf(rateKinds(tallies, settings.prior, { resample }));
  const standings = rowsOf(await bundle.json('standings.json', standingsFileSchema));
  for (const line of standingsDifferences(standings, refit)) audit.fault('standings', label, line);

  const path = `/api/v1/leaderboard?through=${manifest.subject}`;
  const served = await audit.arena?.json(path, standingsFileSchema);
  for (const line of served ? standingsDifferences(rowsOf(served), refit) : []) {
    audit.fault('served', label, `${path}: ${line}`);
  }
}

/** Opens every commitment, counts every ballot again, and refits after each edition. */
export const checkDuels: ChainCheck = async (bundles, audit) => {
  const rulingsOf: Ruling[][] = [];
  for (const bundle of bundles) {
    rulingsOf.push((await audit.within(bundle.label, () => rulingsIn(bundle))) ?? []);
  }
  const { arena } = audit;
  const rulings = arena && (await audit.within('rulings', () => servedRulings(arena, bundles)));
  const record = new DuelRecord(rulingsOf.flat(), rulings ?? [], audit);
  const withoutFile: OpenedFight[] = [];

  for (const [index, bundle] of bundles.entries()) {
    const recounted = await audit.within(bundle.label, async () => {
      const { fights } = await bundle.json('edition.json', editionFileSchema);
      for (const fight of fights) {
        if (lacksFile(bundle, fight)) withoutFile.push(fight);
        await audit.within(bundle.label, () => checkFight(bundle, fight, audit));
      }
      record.addRulings(bundle, rulingsOf[index] ?? []);
      await record.addBallots(bundle, fights);
      checkPicks(bundle, fights, record.fights, audit);
      return ratedTallies(record.fights, record.rulings);
    });
    // Every later fit rests on this one's ballots.
    if (!recounted) return;
    await audit.within(bundle.label, () => checkStandings(bundle, recounted, audit));
  }
  record.ruleOnReceipts();
  if (!arena || !rulings) return;
  const { asBundled } = record;
  const published = {
    rulings: record.rulings,
    withoutFile,
    fights: record.servedFights(),
    asBundled,
  };
  await checkServed(bundles, { arena, rulings }, published, audit);
};
