import { CATCH_UP_MS } from './changes.ts';
import type { Platform } from './platform.ts';

/** For a loop that must keep time: repeats its last reading of these ids until anything is written. */
export function keptReading<Value>(
  { changes, clock }: Pick<Platform, 'changes' | 'clock'>,
  read: (ids: string[]) => Promise<Value>,
): (ids: string[]) => Promise<Value> {
  let kept: { key: string; at: number; value: Promise<Value> } | undefined;
  const forget = () => (kept = undefined);
  changes.listen('anything', forget);
  return (ids) => {
    const [key, now] = [ids.join(), clock.now()];
    if (kept?.key !== key || Math.abs(now - kept.at) >= CATCH_UP_MS) {
      kept = { key, at: now, value: read(ids) };
      kept.value.catch(forget);
    }
    return kept.value;
  };
}
