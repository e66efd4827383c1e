import { DAY, MINUTE, SECOND } from '../../shared/platform/time.ts';
import { Loop } from '../platform/loop.ts';
import type { Platform } from '../platform/platform.ts';
import {
  callsOf,
  claimDueBills,
  nextBillDueAt,
  updateCall,
  type StoredCall,
} from './call-store.ts';
import { ProviderClient } from './client.ts';
import { DIALECTS } from './providers/dialects.ts';
import { readProvider } from './providers/store.ts';

const BILL_DELAY_MS = 2 * SECOND;
const GIVE_UP_AFTER_MS = DAY;

/** A request that was refused outright costs nothing. Any other may have been charged for. */
export const wasBillable = (call: StoredCall) =>
  call.outcome === 'replied' || call.generationId !== null;

/** Asks for a call's bill. One that is not ready is asked for again, ever less often, for a day. */
export async function withBill(platform: Platform, call: StoredCall): Promise<StoredCall> {
  const { database, clock, settings } = platform;
  if (call.billed || !call.generationId) return call;
  const provider = await readProvider(platform, call.sentTo);
  if (provider.free || !DIALECTS[provider.dialect].bills) return call;
  const bill = await new ProviderClient(settings, provider).billFor(call.generationId);
  if (!bill) {
    const age = clock.now() - (call.endedAt ?? call.startedAt).getTime();
    const billDueAt = age > GIVE_UP_AFTER_MS ? null : new Date(clock.now() + Math.max(age, MINUTE));
    return updateCall(database, call, { billDueAt });
  }
  return updateCall(database, call, {
    billed: true,
    costUsd: bill.costUsd,
    inputTokens: call.inputTokens ?? bill.inputTokens,
    outputTokens: call.outputTokens ?? bill.outputTokens,
  });
}

/** A subject's calls, after asking once more for the bills of those whose cost is unknown. */
export async function settledCalls(platform: Platform, subject: string, signal: AbortSignal) {
  const calls = await callsOf(platform.database, subject);
  const awaited = calls.filter(
    (call) => call.costUsd === null && (call.billDueAt || call.outcome === 'interrupted'),
  );
  if (awaited.length === 0) return calls;
  await platform.clock.until((awaited.at(-1)?.endedAt?.getTime() ?? 0) + BILL_DELAY_MS, signal);
  return Promise.all(
    calls.map(async (call) => (awaited.includes(call) ? withBill(platform, call) : call)),
  );
}

/** `onBill` lets whatever the call was for bring its own cost up to date. */
export function startCollectingBills(
  platform: Platform,
  onBill: (subject: string) => Promise<void>,
) {
  const { database, clock, lifetime } = platform;
  return new Loop(platform, { name: 'bills', everyMs: 5 * SECOND, sleeps: true }, async (alarm) => {
    const dueAt = await nextBillDueAt(database);
    if (dueAt === undefined) return;
    if (dueAt > clock.now()) return alarm.at(dueAt);
    const due = await claimDueBills(database, clock.now(), clock.now() + 10 * MINUTE);
    for (const call of await Promise.all(due.map((each) => withBill(platform, each)))) {
      if (!call.billed || lifetime.signal.aborted) continue;
      await onBill(call.subject);
      await updateCall(database, call, { billDueAt: null });
    }
  });
}
