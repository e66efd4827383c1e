import { Mutex } from 'async-mutex';
import { seasonChain } from '../../shared/open-data/bundles.ts';
import { GLICKO2 } from '../../shared/ratings/glicko2-period.ts';
import { PROVISIONAL, SIGNIFICANCE, STABLE } from '../../shared/ratings/glicko2-places.ts';
import type { SeasonStandings } from '../../shared/seasons/protocol.ts';
import { readRulings } from '../ballots/rulings/store.ts';
import {
  findBundle,
  jsonFile,
  publishBundle,
  readBundleJson,
  type BundleFile,
  type StoredBundle,
} from '../open-data/bundle-store.ts';
import { ballotFiles } from '../open-data/vote-files.ts';
import type { Database } from '../platform/database/database.ts';
import type { Platform } from '../platform/platform.ts';
import { SEASONS } from './contest.ts';
import { outputsOf, withTranscript } from './output-store.ts';
import { replaySeason } from './replay.ts';
import { matchupsOf, seasonsToFreeze, type Season } from './season-store.ts';
import { outputInFull } from './views.ts';

async function* filesOf(database: Database, season: Season): AsyncGenerator<BundleFile> {
  const { id, plan, drift } = season;
  const rulings = await readRulings(database, { contestId: id });
  yield* ballotFiles(database, { kind: SEASONS, id }, rulings);

  const outputs = [];
  for (const output of await outputsOf(database, id)) {
    const { generation } = await withTranscript(database, output);
    outputs.push({ ...outputInFull(plan, output), generation });
  }
  const tiers = { provisional: PROVISIONAL, stable: { ...STABLE, rd: plan.stableRd } };
  yield jsonFile('season.json', {
    plan,
    openedAt: season.liveAt,
    rating: { method: 'glicko2', ...GLICKO2, drift, ...tiers, significance: SIGNIFICANCE },
    outputs,
    matchups: await matchupsOf(database, id),
  });

  const results = await replaySeason(database, season, { outputs });
  const standings: SeasonStandings = { seasonId: id, status: 'closed', ...results };
  yield jsonFile('standings.json', standings);
}

/** Or every request that came while a bundle was being written would recount the season too. */
const publishing = new Mutex();

/** A closed season's bundle. Whoever first needs it publishes it, and it never changes again. */
export async function bundleOf(database: Database, season: Season): Promise<StoredBundle | null> {
  const { id: subject, sample, closedAt } = season;
  if (!closedAt) return null;
  const [chain, files] = [seasonChain(subject), filesOf(database, season)];
  const publish = () =>
    publishBundle(database, { kind: 'season', chain, subject, sample, closedAt, files });
  return (await findBundle(database, chain, { subject })) ?? publishing.runExclusive(publish);
}

export async function frozenStandings(database: Database, season: Season) {
  const bundle = await bundleOf(database, season);
  if (!bundle) throw new Error(`Season ${season.id} has not closed.`);
  return (await readBundleJson(database, bundle, 'standings.json')) as SeasonStandings;
}

/** Finishes any close that a crash cut short. */
export async function publishSeasonBundles({ database }: Platform): Promise<void> {
  for (const season of await seasonsToFreeze(database)) await bundleOf(database, season);
}
