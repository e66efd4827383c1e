import '../design/design.ts';
import { declareSafeZone } from '../design/safe-zone.ts';
import '../streaming/overlay/stream-overlay.ts';
import { preloadViewer } from '../outputs/viewers.ts';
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
// An overlay stays open for days, and after an upgrade this script would be gone.
preloadViewer('voxels');
