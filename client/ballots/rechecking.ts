import { SECOND } from '../../shared/platform/time.ts';

const RECHECK_MS = 15 * SECOND;

/** A verdict stays up for as long as its voter likes, and a ruling may come meanwhile. */
export function keepRechecking(recheck: () => Promise<void>): () => void {
  const ifSeen = () => void (document.hidden || recheck());
  const timer = setInterval(ifSeen, RECHECK_MS);
  document.addEventListener('visibilitychange', ifSeen);
  return () => {
    clearInterval(timer);
    document.removeEventListener('visibilitychange', ifSeen);
  };
}
