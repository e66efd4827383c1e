import { describe, expect, it } from 'vitest';
import { boardsOf } from '../../shared/league/boards.ts';
import { costOfCalls, summariseCost } from '../../shared/league/cost.ts';
import { healthOf } from '../../shared/league/health.ts';
import { programIn } from '../../shared/league/instructions.ts';
import { nameSettings, SETTINGS, settleSetting } from '../../shared/league/settings.ts';
import { needs, partialLabel } from '../../shared/league/wording.ts';
import { attempt } from './examples.ts';

const GAMES = ['chess', 'hex', 'kalah', 'reversi'];
let made = 0;

/** One cell for each game: a list of scores for working programs, and outcomes for the rest. */
const row = (model, setting, cells, standing = {}) =>
  cells.flatMap((cell, index) =>
    cell.map((entry) => {
      const outcome = typeof entry === 'string' ? entry : 'first-pass';
      const fields = { model, setting, game: GAMES[index], outcome };
      return {
        ...attempt(`p${++made}`, fields),
        standing: { score: entry, badge: {}, ...standing },
      };
    }),
  );

const boards = (...rows) =>
  boardsOf(
    GAMES.map((game) => {
      const attempts = rows.flat().filter((each) => each.game === game);
      const working = attempts.filter(({ outcome }) => outcome === 'first-pass');
      return { game, attempts, programs: working.map(({ id, standing }) => ({ id, ...standing })) };
    }),
  );

const only = (cells, standing) => boards(row('m', 'baseline', cells, standing)).rows[0];
const everywhere = (entry) => GAMES.map(() => [entry]);

describe('a row', () => {
  it('averages within each game and then across them, with a 0 for each failure', () => {
    const scored = only([[80, 60, 'failed', 'failed'], [40], ['failed'], ['too-slow']]);
    expect(scored.games.map(({ headline }) => headline)).toEqual([35, 40, 0, null]);
    expect(scored).toMatchObject({
      playable: (70 + 40) / 2,
      headline: (35 + 40 + 0) / 3,
      range: [0, 40],
      rank: 1,
    });
  });

  it('counts slow attempts, faults, untried games and unplayed programs as nothing', () => {
    const scored = only([
      [50, 'too-slow', 'infrastructure'],
      ['infrastructure'],
      [null, 'failed'],
      [],
    ]);
    expect(scored).toMatchObject({ playable: 50, headline: 50 });
  });

  it('keeps the 0 of a failure beside a program that was quarantined before any result', () => {
    const attempts = row('m', 'baseline', [[50], [null, 'failed']]);
    attempts[1].quarantine = 'It timed out.';
    expect(boards(attempts).rows[0]).toMatchObject({ playable: 50, headline: 25 });
  });

  it('is Provisional until it has tried every game, works in half, and is at its checkpoints', () => {
    expect(only([[50], [50], [50], ['infrastructure']])).toMatchObject({
      rank: null,
      missing: ['games'],
    });
    expect(only([[50, 50], ['failed'], ['too-slow'], ['failed']])).toMatchObject({
      rank: null,
      missing: ['working'],
    });
    expect(only(everywhere(50), { badge: null })).toMatchObject({
      rank: null,
      missing: ['checkpoints'],
      headline: 50,
    });
  });

  it('shows 0, Provisional, when every attempt failed', () => {
    expect(only(everywhere('failed'))).toMatchObject({
      headline: 0,
      playable: null,
      rank: null,
      allFailed: true,
    });
  });

  it('pools opponents played and timeouts over its programs', () => {
    const small = row('m', 'baseline', [[50]], { owed: 2, done: 2, played: 2, timeouts: 0 });
    const large = row('m', 'baseline', [[], [50]], { owed: 18, done: 3, played: 8, timeouts: 1 });
    expect(boards(small, large).rows[0]).toMatchObject({
      opponentsPlayed: 5 / 20,
      timeoutRate: 1 / 10,
    });
  });
});

it('ranks Overall only with three scored settings, an all-failed one included', () => {
  const model = (name, ...cells) =>
    cells.flatMap((each, index) => row(name, SETTINGS[index], each));
  const { overall } = boards(
    model('two', everywhere(99), everywhere(99)),
    model('failing', everywhere('failed'), everywhere(60), everywhere(90)),
    model('level', everywhere(50), everywhere(50), everywhere(50)),
    model('gappy', everywhere(80), everywhere(80), [[80], [80], [80], []]),
    model('weak', everywhere(10), everywhere(20), everywhere(30)),
  );
  expect(
    overall.map((each) => [
      each.model,
      each.headline,
      each.rank ?? partialLabel(each),
      needs(each.missing),
    ]),
  ).toEqual([
    ['failing', 50, 1, ''],
    ['level', 50, 1, ''],
    ['weak', 20, 3, ''],
    ['two', 99, 'Partial 2/3', ''],
    ['gappy', 80, 'Partial 3/3', 'Needs an attempt in every game'],
  ]);
});

it('takes codegen health from first passes, repairs and failures alone', () => {
  const outcomes = ['first-pass', 'first-pass', 'repaired', 'failed', 'too-slow', 'infrastructure'];
  expect(healthOf(outcomes.map((outcome) => ({ outcome })))).toMatchObject({
    n: 4,
    firstPass: 0.5,
    repaired: 0.25,
    failed: 0.25,
    counts: { 'too-slow': 1, infrastructure: 1 },
  });
});

describe('cost', () => {
  it('averages repeats first, and keeps a measured zero', () => {
    const costing = (game, usd, fields) =>
      attempt('m', { game, cost: { usd, basis: 'report' }, ...fields });
    const repeats = [1, 2, 3].map((usd) => costing('chess', usd));
    const others = [
      costing('hex', 10, { outcome: 'failed' }),
      costing('kalah', 0),
      attempt('m', { game: 'reversi' }),
    ];
    const fault = costing('kalah', 5, { outcome: 'infrastructure' });
    expect(summariseCost([...repeats, ...others, fault])).toEqual({
      mean: (2 + 10 + 0) / 3,
      median: 2,
      total: 21,
      bases: ['report'],
      unknown: 1,
    });
  });

  it('takes the best source for each call, and names the weakest', () => {
    const call = (bill, report, price, estimate) => ({ bill, report, price, estimate });
    const cost = (...calls) => costOfCalls(calls, '2031-03-03');
    expect(cost(call(0, 2, 3, 4))).toEqual({ usd: 0, basis: 'bill', pricesOf: null });
    expect(cost(call(1, 2, 3, 4), call(null, 2, 3, 4))).toMatchObject({ usd: 3, basis: 'report' });
    expect(cost(call(null, null, 3, 4))).toEqual({
      usd: 3,
      basis: 'price',
      pricesOf: '2031-03-03',
    });
    expect(cost(call(null, null, null, 4))).toMatchObject({ usd: 4, basis: 'estimate' });
    expect(cost(call(1, 2, 3, 4), call(null, null, null, null))).toBeNull();
  });
});

it("names settings relative to the model's own, and merges names for one request", () => {
  const named = (...efforts) =>
    Object.values(nameSettings(efforts)).map((each) => `${each.setting} ${each.effort}`);
  expect(named('xhigh', 'high', 'medium', 'low', 'none')).toEqual([
    'baseline none',
    'balanced medium',
    'intensive xhigh',
  ]);
  expect(named('max', 'high', 'medium')).toEqual([
    'baseline medium',
    'balanced high',
    'intensive max',
  ]);
  expect(named('high', 'low')).toEqual(['baseline low', 'baseline low', 'intensive high']);
  expect(new Set(named())).toEqual(new Set(['baseline null']));

  const known = [{ setting: 'intensive', effort: 'high' }];
  expect(settleSetting({ setting: 'balanced', effort: 'high' }, known)).toEqual(known[0]);
  expect(settleSetting({ setting: 'intensive', effort: 'max' }, known)).toEqual(known[0]);
});

it('finds the program in an answer', () => {
  const program = 'function move() {}';
  for (const answer of [
    program,
    `Here:\r\n\`\`\`javascript\r\n${program}\r\n\`\`\`\r\nEnjoy.`,
    `\`\`\`js\nfunction move(sketch)\n\`\`\`\n\`\`\`\n${program}\n\`\`\`\n\`\`\`sh\nrun it\n\`\`\``,
    `\`\`\`js\n${program}`,
    `\`\`\`js\n${program}\n\`\`\`\nIt prunes so:\n\`\`\`js\nconst move = moves[0];\n\`\`\``,
  ]) {
    expect(programIn(answer)).toBe(program);
  }
});
