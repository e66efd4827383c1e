import type { Kind } from '../../shared/outputs/kinds.ts';
import type { Viewer } from './viewer.ts';
import voxels from './voxels/viewer.ts';

const VIEWERS: Record<Kind, () => Promise<{ default: Viewer }>> = {
  // This viewer comes with the page, so that a first visit fetches no script for it.
  voxels: () => Promise.resolve({ default: voxels }),
  glb: () => import('./glb/viewer.ts'),
  drawing: () => import('./drawing/viewer.ts'),
  image: () => import('./image/viewer.ts'),
  page: () => import('./page/viewer.ts'),
  text: () => import('./text/viewer.ts'),
};

export const viewerOf = async (kind: Kind) => (await VIEWERS[kind]()).default;

/** Fetches a kind's scripts early. A failure is left for the view that needs them to report. */
export function preloadViewer(kind: Kind): void {
  viewerOf(kind).catch(() => undefined);
}
