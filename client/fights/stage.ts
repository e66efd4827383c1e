import './stage.css';

/**
 * Brings the `data-stage` around a new pair to the top of the window, with its prompt at its start.
 * `scrollIntoView` would also scroll the site that holds a widget.
 */
export function introduce(pair: Element): void {
  const stage = pair.closest('[data-stage]');
  if (!stage) return;
  const margin = parseFloat(getComputedStyle(stage).scrollMarginTop) || 0;
  scrollBy(0, stage.getBoundingClientRect().top - margin);
  for (const scroller of [stage.parentElement, stage.querySelector('[data-prompt]')])
    scroller?.scrollTo(0, 0);
}
