import { isRecord } from '../../shared/platform/json.ts';

const MARK = 'backStep';
/** No event says that an entry's state has changed, and Back takes it away without warning. */
const COPY_STATE_MS = 100;

const stateNow = () => (isRecord(history.state) ? history.state : {});

/**
 * Adds a step to the browser's history, so that Back calls `onBack` and stays on the page. Returns
 * the function that takes the step out again, which resolves once the browser has done so.
 */
export function addBackStep(onBack: () => void): () => Promise<void> {
  const address = location.href;
  let state = stateNow();
  // A reload, or a link that was followed, leaves a step behind. That one serves again.
  if (!state[MARK]) {
    // Or Back would scroll to where the page was, though it may show a new matchup by then.
    history.scrollRestoration = 'manual';
    history.pushState({ ...state, [MARK]: true }, '');
  }
  const { length } = history;
  // Where storage is denied, picks are kept in the entry's state, and must outlive the step.
  const copyState = () => stateNow()[MARK] && (state = stateNow());
  const copying = setInterval(copyState, COPY_STATE_MS);
  const gone = new Promise<void>((resolve) => {
    const arrive = () => {
      clearInterval(copying);
      if (location.href === address) history.replaceState({ ...state, [MARK]: undefined }, '');
      setTimeout(() => (history.scrollRestoration = 'auto'));
      resolve();
    };
    addEventListener('popstate', arrive, { once: true });
  });
  void gone.then(onBack);

  return async () => {
    // A page in a frame may have added steps of its own, and going back would undo those.
    if (!copyState() || history.length !== length) return;
    history.back();
    await gone;
  };
}
