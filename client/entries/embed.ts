import '../design/design.ts';
import '../streaming/widget/duel-widget.ts';
import { arena } from '../platform/arena.ts';
import { nextShownFrame, pageShown } from '../outputs/shown.ts';

// With no root, the observer looks through the frame to the host's own viewport.
pageShown.value = false;
new IntersectionObserver((entries) => {
  pageShown.value = entries.at(-1)?.isIntersecting ?? false;
}).observe(document.documentElement);

// A widget that nobody scrolls to costs no socket and no place in the viewer count.
// One whose HTML has opened a socket has been seen already.
if (window.earlySocket) arena.connect();
else nextShownFrame(() => arena.connect());
