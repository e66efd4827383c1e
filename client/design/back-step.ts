import { isRecord } from '../../shared/platform/json.ts';

/** No event says that an entry's state has changed, and Back takes it away without warning. */
const COPY_STATE_MS = 100;

const stateNow = () => (isRecord(history.state) ? history.state : {});

/**
 * Adds a step to the browser's history, so that Back calls `onBack` and stays on the page. Returns
 * the function that takes the step out again, which resolves once the browser has done so.
 */
export function addBackStep(onBack: () => void): () => Promise<void> {
  const [address, backStep] = [location.href, Math.random()];
  let state = stateNow();
  // The entry below must not scroll to where it was, since it may show a new matchup by then.
  history.scrollRestoration = 'manual';
  history.pushState({ ...state, backStep }, '');
  history.scrollRestoration = 'auto';
  const { length } = history;
  const isCurrent = () => stateNow().backStep === backStep;

  // Where storage is denied, picks are kept in the entry's state, and must outlive the step.
  const copyState = () => isCurrent() && (state = stateNow());
  const copying = setInterval(copyState, COPY_STATE_MS);
  const gone = new Promise((resolve) => {
    const arrive = () => {
      clearInterval(copying);
      if (location.href === address) history.replaceState({ ...state, backStep: undefined }, '');
      setTimeout(() => (history.scrollRestoration = 'auto'));
      resolve(onBack());
    };
    addEventListener('popstate', arrive, { once: true });
  });

  return async () => {
    // A page in a frame may have added steps of its own, and going back would undo those.
    if (!isCurrent() || history.length !== length) return;
    copyState();
    history.back();
    await gone;
  };
}
