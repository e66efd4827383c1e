import { expect, it, onTestFinished, vi } from 'vitest';
import { RateLimit } from '../../server/platform/rate-limit.ts';
import { visitorAt } from '../../server/platform/visitor.ts';
import { SECOND } from '../../shared/time.ts';

it('gives each household its own minute, and says how much of it is left', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const limit = new RateLimit('picks', 1);
  const waitFor = (address) =>
    limit.spend(visitorAt(address, '')).then(
      () => 0,
      ({ retryAfterMs }) => retryAfterMs / SECOND,
    );
  const waits = [];
  for (const [second, address] of [
    [0, '2001:db8::1'],
    [20, '192.0.2.1'],
    [45, '2001:db8::2'],
    [60, '2001:db8::2'],
    [61, '192.0.2.1'],
    [80, '192.0.2.1'],
    [81, '2001:db8::1'],
    [500, '2001:db8::1'],
    [501, '2001:db8::1'],
  ]) {
    vi.advanceTimersByTime(second * SECOND - performance.now());
    waits.push(await waitFor(address));
  }
  expect(waits).toEqual([0, 0, 15, 0, 19, 0, 39, 0, 59]);
});
