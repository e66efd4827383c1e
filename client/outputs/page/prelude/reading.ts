import type { Holder } from './holder.ts';

/** On a screen that nobody can scroll, takes the page and its largest scrolling part through. */
export function followReading({ listen }: Holder): void {
  const SEARCH_EVERY_MS = 1000;
  const hiddenLength = (view: Element) => view.scrollHeight - view.clientHeight;
  const overflowOf = (view: Element) => getComputedStyle(view).overflowY;
  let views: Element[] = [];
  let [share, searchedAt] = [0, 0];

  function findViews(): Element[] {
    const { documentElement: root, body } = document;
    const [largest] = [...document.querySelectorAll('body, body *')]
      .filter((view) => hiddenLength(view) > 0 && /auto|scroll/.test(overflowOf(view)))
      .sort(
        (one, other) => other.clientWidth * other.clientHeight - one.clientWidth * one.clientHeight,
      );
    // What a game hides beyond its edges, a voter could not scroll to either.
    const isFixed = /hidden|clip/.test(overflowOf(overflowOf(root) === 'visible' ? body : root));
    return [...(isFixed ? [] : [root]), ...(largest ? [largest] : [])];
  }

  function follow(): void {
    if (!document.body) return;
    if (Date.now() - searchedAt > SEARCH_EVERY_MS) [views, searchedAt] = [findViews(), Date.now()];
    for (const view of views)
      view.scrollTo({ top: share * hiddenLength(view), behavior: 'instant' });
  }

  listen(({ reading }) => {
    if (reading === undefined || reading === share) return;
    share = reading;
    follow();
  });
  addEventListener('load', () => {
    searchedAt = 0;
    if (share > 0) follow();
  });
}
