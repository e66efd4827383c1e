import '../design/design.ts';
import { declareSafeZone } from '../design/safe-zone.ts';
// The voxels' script comes with the page, since nobody is there to reload it if a later fetch fails.
import '../outputs/voxels/viewer.ts';
import '../streaming/overlay/stream-overlay.ts';
import { arena } from '../platform/arena.ts';
import { pageShown } from '../outputs/shown.ts';

declare global {
  interface WindowEventMap {
    obsSourceVisibleChanged: CustomEvent<{ visible: boolean }>;
  }
}

addEventListener('obsSourceVisibleChanged', ({ detail }) => {
  pageShown.value = detail.visible;
  document.body.hidden = !detail.visible;
});

declareSafeZone();
arena.connect({ onStage: true });
