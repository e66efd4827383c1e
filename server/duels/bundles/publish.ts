import {
  fightFileName,
  ratingSettingsOf,
  type EditionFile,
} from '../../../shared/duels/bundles/duel-files.ts';
import { DUEL_CHAINS } from '../../../shared/duels/bundles/places.ts';
import { ratedTallies } from '../../../shared/duels/bundles/tallies.ts';
import {
  sourceSchema,
  type Leaderboard,
  type Source,
} from '../../../shared/duels/leaderboard/protocol.ts';
import { isSettled } from '../../../shared/ratings/fights.ts';
import { jsonFile, type BundleFile, type BundlePlan } from '../../open-data/bundle-store.ts';
import type { Publisher } from '../../open-data/publishing.ts';
import { ballotFiles } from '../../open-data/vote-files.ts';
import type { Platform } from '../../platform/platform.ts';
import { Thread } from '../../platform/thread.ts';
import { EDITIONS } from '../contest.ts';
import { fightsHiddenAfterClose } from '../editions/caption-store.ts';
import { allPulls } from '../editions/pull-store.ts';
import { fightFile, openingOf } from './fight-file.ts';
import type { FitApi } from './fit-thread.ts';
import { History } from './history.ts';
import { closedEditionsOf, type ClosedEdition } from './store.ts';

/** It ends when it falls idle, so bundles that are written in a row start it once. */
const fitter = new Thread<FitApi>('server/duels/bundles/fit-thread', {
  work: "Fitting a bundle's standings",
  seconds: 600,
  heapMb: 2048,
});

async function* filesOf(
  { database, settings }: Platform,
  source: Source,
  history: History,
  edition: ClosedEdition,
): AsyncGenerator<BundleFile> {
  const { fights, rulings, publishedUpTo } = await history.atCloseOf(edition);
  const { id, liveAt } = edition;
  // Rulings on an edition wait for its own bundle, since they would tell of a live fight.
  const fresh = rulings.filter(
    (ruling) => ruling.contestId === id || ruling.number > publishedUpTo,
  );
  yield* ballotFiles(database, { kind: EDITIONS, id }, fresh);

  const own = fights.filter(({ editionId }) => editionId === id);
  yield jsonFile('edition.json', {
    id,
    liveAt: liveAt?.toISOString() ?? null,
    fights: own.map((fight) => ({
      ...openingOf(fight),
      picks: fight.picks,
      weights: fight.weights ?? undefined,
      pulled: fight.pulled,
    })),
  } satisfies EditionFile);
  for (const fight of own.filter(({ pulled }) => pulled === null)) {
    const content = JSON.stringify(await fightFile(database, fight));
    yield { name: fightFileName(fight.id), content };
  }

  const prior = settings.RATING_PRIOR;
  const tallies = ratedTallies(fights, rulings);
  const settled = tallies.filter(isSettled);
  yield jsonFile('rating-settings.json', ratingSettingsOf(prior));
  yield jsonFile('standings.json', {
    source,
    prior,
    settledCrowdFights: source === 'crowd' ? settled.length : 0,
    ...(await fitter.call('rateKinds', tallies, prior)),
  } satisfies Leaderboard);
}

export const duelPublisher: Publisher = {
  async due(platform) {
    const plans: BundlePlan[] = [];
    for (const source of sourceSchema.options) {
      const editions = await closedEditionsOf(platform.database, source);
      const history = new History(platform.database, editions);
      for (const edition of editions) {
        if (edition.published) continue;
        plans.push({
          kind: 'duels',
          chain: DUEL_CHAINS[source],
          subject: edition.id,
          sample: source === 'sample',
          closedAt: edition.closedAt,
          files: filesOf(platform, source, history, edition),
        });
      }
    }
    return plans;
  },
  async withheld(database) {
    const [pulls, hidden] = [await allPulls(database), await fightsHiddenAfterClose(database)];
    return [
      ...pulls.map(({ id, note }) => ({ name: fightFileName(id), notes: { [id]: note } })),
      ...hidden.map((id) => ({ name: fightFileName(id) })),
    ];
  },
  redact: (_file, notes) => ({ takenDown: notes }),
};
