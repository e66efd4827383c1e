import { LRUCache } from 'lru-cache';
import { DUEL_CHAINS } from '../../shared/open-data/duel-files.ts';
import { Refusal } from '../../shared/protocol/errors.ts';
import type { Leaderboard, Source } from '../../shared/protocol/leaderboard.ts';
import type { Platform } from '../platform/platform.ts';
import { bundlesOf, findBundle, readBundleJson, type StoredBundle } from './bundle-store.ts';
import { findContest } from './contest-store.ts';
import { publishDuelBundles } from './duel-bundles.ts';
import { sourceOf } from './duel-store.ts';

export interface PublishedStandings extends Leaderboard {
  editionId: string;
  closedAt: string;
  manifestHash: string;
}

/** By manifest hash, so an entry is never stale. Ten years of daily editions fit. */
const remembered = new LRUCache<string, PublishedStandings>({ max: 4000 });

async function standingsIn({ database }: Platform, bundle: StoredBundle) {
  const known = remembered.get(bundle.hash);
  if (known) return known;
  const file = (await readBundleJson(database, bundle, 'standings.json')) as Leaderboard;
  const { subject: editionId, closedAt } = bundle.manifest;
  const standings = { ...file, editionId, closedAt, manifestHash: bundle.hash };
  remembered.set(bundle.hash, standings);
  return standings;
}

/** The bundle of an edition, if that edition has closed. */
export async function editionBundle(platform: Platform, editionId: string) {
  const edition = await findContest(platform.database, { kind: 'edition', id: editionId });
  if (edition?.status !== 'closed') return undefined;
  const source = sourceOf(edition.sample);
  const find = () => findBundle(platform.database, DUEL_CHAINS[source], { subject: editionId });
  return (await find()) ?? publishDuelBundles(platform, source).then(find);
}

/** The standings in a closed edition's bundle: its chain so far, with the rulings of that time. */
export async function publishedStandings(
  platform: Platform,
  editionId: string,
): Promise<PublishedStandings> {
  const bundle = await editionBundle(platform, editionId);
  if (bundle) return standingsIn(platform, bundle);
  throw new Refusal('not-found', 'No closed edition has that id. Standings follow the close.');
}

/** The standings after each closed edition, oldest first. */
export async function publishedHistory(
  platform: Platform,
  source: Source,
): Promise<PublishedStandings[]> {
  await publishDuelBundles(platform, source);
  const history: PublishedStandings[] = [];
  for (const bundle of await bundlesOf(platform.database, DUEL_CHAINS[source])) {
    history.push(await standingsIn(platform, bundle));
  }
  return history;
}
