import { startPublishing } from '../../workers/open-data/publisher.ts';
import { publishLeagueBundles } from '../league/bundles.ts';
import { publishDuelBundles } from '../open-data/duel-bundles.ts';
import { exportRoutes } from '../open-data/export-routes.ts';
import { BundleLibrary, type Publisher } from '../open-data/library.ts';
import { openDataRoutes } from '../open-data/routes.ts';
import { publishSeasonBundles } from '../seasons/bundle.ts';
import type { Part } from './part.ts';

const PUBLISHERS: Publisher[] = [
  (platform) => publishDuelBundles(platform, 'crowd'),
  (platform) => publishDuelBundles(platform, 'sample'),
  publishSeasonBundles,
  publishLeagueBundles,
];

export const openData: Part = {
  work: ({ platform }) => [startPublishing(platform)],
  serve: ({ platform }) => [
    ...exportRoutes(platform),
    ...openDataRoutes(platform, new BundleLibrary(platform, PUBLISHERS)),
  ],
};
