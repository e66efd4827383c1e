// Only Linux tells one thread how much of the processor another has had.
import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';

const OWN = '/proc/thread-self';
const NANOSECONDS_PER_MS = 1e6;

/** 0 where the system keeps no such account. */
export function ownThreadId(): number {
  return existsSync(`${OWN}/schedstat`) ? Number(basename(readlinkSync(OWN))) : 0;
}

/** How long a thread has run in all. Undefined if that is not known, or it has ended. */
export function processorMsOf(threadId: number): number | undefined {
  try {
    return (
      parseInt(readFileSync(`/proc/self/task/${threadId}/schedstat`, 'utf8')) / NANOSECONDS_PER_MS
    );
  } catch {
    return undefined;
  }
}
