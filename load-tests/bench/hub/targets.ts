import { figure, verdict } from '../report.ts';

/** Rows for `printTable`. The targets are set for this many connections. */
const TARGET_SIZE = 10_000;

const row = (comparison, ratio, target, met, connections) => ({
  Comparison: comparison,
  Ratio: ratio,
  Target: connections === TARGET_SIZE ? `${target}: ${verdict(met)}` : 'none at this size',
});

export const targetsAt = (connections) => ({
  atLeast: (least, comparison, ratio) =>
    row(comparison, ratio, `at least ${figure(least)}`, ratio >= least, connections),
  atMost: (most, comparison, ratio) =>
    row(comparison, ratio, `at most ${figure(most)}`, ratio <= most, connections),
});
