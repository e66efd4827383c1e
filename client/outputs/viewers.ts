import type { Kind } from '../../shared/outputs/kinds.ts';
import { missingScript } from '../platform/api.ts';
import type { Viewer } from './viewer.ts';

const VIEWERS: Record<Kind, () => Promise<{ default: Viewer }>> = {
  voxels: () => import('./voxels/viewer.ts'),
  glb: () => import('./glb/viewer.ts'),
  drawing: () => import('./drawing/viewer.ts'),
  image: () => import('./image/viewer.ts'),
  page: () => import('./page/viewer.ts'),
  text: () => import('./text/viewer.ts'),
};

/** A second `import()` would wait for the page's next frame, which delays a picture by that frame. */
const loaded = new Map<Kind, Viewer>();

export async function viewerOf(kind: Kind): Promise<Viewer> {
  const viewer = loaded.get(kind) ?? (await VIEWERS[kind]().catch(missingScript)).default;
  loaded.set(kind, viewer);
  return viewer;
}

/** Fetches a kind's scripts early. A failure is left for the view that needs them to report. */
export function preloadViewer(kind: Kind): void {
  viewerOf(kind).catch(() => undefined);
}
