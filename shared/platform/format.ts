import { DAY } from './time.ts';

export const UNKNOWN = 'unknown';

export function formatDuration(milliseconds: number | null): string {
  if (milliseconds === null) return UNKNOWN;
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** A small bill keeps its digits: only a measured zero shows as zero. */
export function formatCost(dollars: number | null): string {
  if (dollars === null) return UNKNOWN;
  return `$${dollars > 0 && dollars < 0.1 ? dollars.toPrecision(2) : dollars.toFixed(2)}`;
}

export function formatCount(count: number | null): string {
  if (count === null) return UNKNOWN;
  // A page's first use of a locale takes a slow phone 50 ms, which whole numbers can do without.
  if (Number.isSafeInteger(count)) return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
  return count.toLocaleString('en');
}

/** A wait in days, once it is too long to picture in hours. */
export function daysIfFar(waitMs: number): string | undefined {
  return waitMs >= 2 * DAY ? `${formatCount(Math.round(waitMs / DAY))} days` : undefined;
}
