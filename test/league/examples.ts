// Small records, written by hand, for the worked examples.
export const attempt = (id, fields = {}) => ({
  id,
  game: 'hex',
  model: id[0],
  setting: 'baseline',
  effort: null,
  origin: 'generated',
  outcome: 'first-pass',
  repairs: 0,
  problem: null,
  cost: null,
  quarantine: null,
  forgivenThrough: 0,
  ...fields,
});

const VERDICTS = {
  '>': { winner: 0, reason: 'rules', offender: null },
  '<': { winner: 1, reason: 'rules', offender: null },
  '=': { winner: null, reason: 'move-limit', offender: null },
  crashes: { winner: 1, reason: 'crash', offender: 0 },
  stalls: { winner: null, reason: 'timeout', offender: 0 },
  fault: { winner: null, reason: 'host-fault', offender: null },
};

/** From lines such as `a > b` or `a stalls b 1`, where a has the first seat and 1 is the round. */
export const matchesOf = (...lines) =>
  lines.map((line, index) => {
    const [first, verdict, second, round = 0] = line.split(' ');
    return { id: index + 1, first, second, round: Number(round), ...VERDICTS[verdict] };
  });
