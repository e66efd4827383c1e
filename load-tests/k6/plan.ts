// What every scenario reads from `k6 run -e NAME=VALUE`. Each number has a ceiling.
/* global __ENV */
function whole(name, fallback, most) {
  const value = Number(__ENV[name] ?? fallback);
  if (Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw new Error(`${name} must be a whole number from 1 to ${most}.`);
}

export const TARGET = (__ENV.TARGET ?? 'http://127.0.0.1:3000').replace(/\/+$/, '');
if (!/^https?:\/\//.test(TARGET)) throw new Error('TARGET must start with http:// or https://.');

export const VIEWERS = whole('VIEWERS', 500, 20_000);
/** The p99 that a wait must stay under. */
export const WITHIN_MS = whole('WITHIN_MS', 1000, 60_000);
/** Over which the viewers arrive. */
export const RAMP_MS = 1000 * whole('RAMP_SECONDS', Math.ceil(VIEWERS / 500), 600);
export const soakMs = () => 1000 * whole('SOAK_SECONDS', 300, 4 * 3600);

/** Past the planned end, after which a viewer that has not finished has failed. */
export const GRACE_MS = 30_000;
/** A k6 user costs megabytes, so each holds many sockets. */
export const SOCKETS_PER_USER = 100;

/** Every viewer must reach the end of its story, with no refusal on the way. */
export function optionsFor(durationMs, waits) {
  const vus = Math.ceil(VIEWERS / SOCKETS_PER_USER);
  const maxDuration = `${RAMP_MS + durationMs + 2 * GRACE_MS}ms`;
  return {
    scenarios: { crowd: { executor: 'per-vu-iterations', vus, iterations: 1, maxDuration } },
    summaryTrendStats: ['med', 'p(99)', 'max'],
    thresholds: {
      viewers_finished: [`count==${VIEWERS}`],
      ...Object.fromEntries(waits.map((wait) => [wait, [`p(99)<${WITHIN_MS}`]])),
    },
  };
}
