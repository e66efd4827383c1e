// A stage is the `data-stage` around a pair, with its prompt and its ballot.
import './stage.css';

/** `scrollIntoView` would also scroll the site that holds a widget. */
function align(stage: Element): void {
  const margin = parseFloat(getComputedStyle(stage).scrollMarginTop) || 0;
  scrollBy(0, stage.getBoundingClientRect().top - margin);
}

/** Brings a new pair's stage into view, with its prompt at its start. */
export function introduce(pair: Element): void {
  const stage = pair.closest('[data-stage]');
  if (!stage) return;
  align(stage);
  for (const scroller of [stage.parentElement, stage.querySelector('[data-prompt]')])
    scroller?.scrollTo(0, 0);
}

/** Keeps the ballot on the screen when a phone is turned. Returns the function that stops. */
export function keepInView(pair: Element): () => void {
  const stage = pair.closest('[data-stage]');
  const sizes = new ResizeObserver(() => {
    // Someone who has scrolled on to what is below is left there.
    if (stage && Math.abs(stage.getBoundingClientRect().top) < innerHeight / 3) align(stage);
  });
  if (stage) sizes.observe(stage);
  return () => sizes.disconnect();
}
