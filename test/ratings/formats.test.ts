import { createReadStream, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../../server/platform/package-path.ts';
import { rateFile, readBallots } from '../../server/ratings/index.ts';

const BALLOTS = [
  { a: 'Zoë', b: 'Oak {"}', choice: 'a' },
  { a: 'Elm\\', b: 'Zoë', choice: 'b' },
  { a: 'Oak {"}', b: 'Elm\\', choice: 'tie' },
];
const WINNERS = { a: 'model_a', b: 'model_b', tie: 'tie' };
/** Longer than the part of a file that is looked at first. */
const conversation = [{ role: 'user', content: '}] "model_a": \\'.repeat(6000) }];
const BATTLES = BALLOTS.map(({ a, b, choice }) => ({
  conversation,
  model_a: a,
  model_b: b,
  winner: WINNERS[choice],
}));

const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const csv = (records) => stringify(records, { header: true });
function parquet(records) {
  const columnData = Object.keys(records[0]).map((name) => ({
    name,
    data: records.map((record) => record[name]),
  }));
  return Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 2 }));
}

/** In pieces of a size that ends them at every kind of place. */
async function read(file, options) {
  const bytes = Buffer.from(file);
  const pieces = Array.from({ length: Math.ceil(bytes.length / 997) }, (_, at) =>
    bytes.subarray(997 * at, 997 * (at + 1)),
  );
  const ballots = [];
  const summary = await readBallots(pieces, (ballot) => ballots.push(ballot), options);
  return { ...summary, ballots };
}

describe.each(
  Object.entries({
    CSV: csv(BATTLES),
    'JSON Lines': lines(BATTLES),
    'JSON Lines from Windows': `\ufeff${lines(BATTLES).replaceAll('\n', '\r\n\r\n').trim()}`,
    'JSON Lines as UTF-16': Buffer.from(`\ufeff${lines(BATTLES)}`, 'utf16le'),
    "JSON Lines with Python's NaN": lines(BATTLES).replaceAll('"winner"', '"toxic": NaN, "winner"'),
    'a JSON array': JSON.stringify(BATTLES),
    "an array with Python's NaN": JSON.stringify(BATTLES).replaceAll(
      '"winner"',
      '"toxic": [NaN, -Infinity], "winner"',
    ),
    'an array with comments and a last comma': `// Votes\r\n${JSON.stringify(BATTLES).replace(/]$/, ', /* } */ ]')}`,
    'an indented array': JSON.stringify(BATTLES, null, 2),
    'indented records': BATTLES.map((record) => JSON.stringify(record, null, 2)).join('\n'),
    Parquet: parquet(BATTLES),
  }),
)('%s', (_name, file) => {
  it('is read, gzipped or not', async () => {
    expect((await read(file)).ballots).toEqual(BALLOTS);
    expect((await read(gzipSync(file))).ballots).toEqual(BALLOTS);
  });
});

it("reads another writer's Parquet in place", async () => {
  const path = packagePath('test/fixtures/vote-files/battles.parquet');
  const { standings } = await rateFile(createReadStream(path), 'bradley-terry', { path });
  expect(standings[0]).toMatchObject({ competitor: 'alder', rating: expect.closeTo(1044.37, 2) });
});

describe.each([csv, lines, parquet])('published layouts, as %o', (write) => {
  const laidOut = (record, options) => read(write(BALLOTS.map(record)), options);

  it('has a column for each outcome', async () => {
    const { ballots } = await laidOut(({ a, b, choice }) => ({
      model_a: a,
      model_b: b,
      winner_model_a: Number(choice === 'a'),
      winner_model_b: Number(choice === 'b'),
      winner_tie: Number(choice === 'tie'),
    }));
    expect(ballots).toEqual(BALLOTS);
  });

  it("has AlpacaEval's preferences", async () => {
    const preferences = { a: 1.25, b: 2, tie: 0 };
    const { ballots } = await laidOut(({ a, b, choice }) => ({
      generator_1: a,
      generator_2: b,
      preference: preferences[choice],
    }));
    expect(ballots).toEqual([{ ...BALLOTS[0], share: 0.75 }, ...BALLOTS.slice(1)]);
  });

  it('names the winner', async () => {
    const named = ({ a, b, choice }) => ({ left: a, right: b, winner: { a, b }[choice] ?? 'Draw' });
    expect((await laidOut(named)).ballots).toEqual(BALLOTS);
  });

  it('has its own columns and labels', async () => {
    const { ballots } = await laidOut(
      ({ a, b, choice }) => ({ One: a, Two: b, verdict: { a: 1, b: -1, tie: 0 }[choice] }),
      {
        columns: { competitor_a: 'one', competitor_b: 'two', choice: 'verdict' },
        labels: { '1.0': 'a', '-1': 'b', 0: 'tie' },
      },
    );
    expect(ballots).toEqual(BALLOTS);
  });

  it('has bad rows, which stop it unless they are to be skipped', async () => {
    const file = write([BATTLES[0], { ...BATTLES[0], winner: 'error' }, ...BATTLES.slice(1)]);
    const fault = /^(line [23]|row 2): winner is "error"/;
    await expect(read(file)).rejects.toThrow(fault);
    expect(await read(file, { skipBadRows: true })).toMatchObject({
      ballots: BALLOTS,
      badRows: 1,
      faults: [expect.stringMatching(fault)],
    });
  });
});

it('tells a tie from a both-bad by its label', async () => {
  const { ballots } = await read('left,right,winner\nx,y,tie (inconsistent)\nx,y,tie(all bad)');
  expect(ballots.map(({ choice }) => choice)).toEqual(['tie', 'both_bad']);
});

it('reads a field that only some records have, and one inside another', async () => {
  const battle = { left: 'x', right: 'y', winner: 'left', tokens: { first: 3, second: 1 } };
  const file = lines([battle, { ...battle, counted: false }, { ...battle, tokens: null }]);
  const columns = { length_a: 'tokens.first', length_b: 'tokens.second' };
  const { ballots, uncounted } = await read(file, { controls: ['length'], columns });
  expect(ballots.map(({ measures }) => measures.length)).toEqual([{ a: 3, b: 1 }, undefined]);
  expect(uncounted).toBe(1);
});

it('reaches into a list by the place of an item', async () => {
  const rating = { own: 'x', rivals: ['y', 'z'], notes: [{ pick: 'b' }] };
  const columns = { competitor_a: 'own', competitor_b: 'rivals.1', choice: 'notes.0.pick' };
  const { ballots } = await read(lines([rating]), { columns });
  expect(ballots).toMatchObject([{ a: 'x', b: 'z', choice: 'b' }]);
});

describe('exports of other tools', () => {
  const exported = (name) => readFileSync(packagePath('test/fixtures/outputs/votes', name));
  const votesIn = async (file, options) => {
    const { ballots, ...summary } = await read(file, options);
    const votes = ballots.map(({ a, b, choice }) => (choice === 'a' ? `${a}>${b}` : `${b}>${a}`));
    return { ...summary, votes };
  };
  const webUi = (rivals) => ({
    columns: { competitor_a: 'data.model_id', competitor_b: rivals, choice: 'data.rating' },
    labels: { 1: 'a', '-1': 'b' },
  });
  const labelStudio = (choice) => ({
    columns: { competitor_a: 'data.model_a', competitor_b: 'data.model_b', choice },
  });
  const feedback = (...rivals) =>
    rivals.map((each) => ({ data: { rating: 1, model_id: 'x', sibling_model_ids: each } }));

  it("reads Excel's CSV", async () => {
    const { competitors, votes } = await votesIn(exported('excel-1252.csv'));
    expect([competitors, votes.length]).toEqual([['Zoé', 'Müller', 'Zoè'], 7]);
  });

  it.each(['data.sibling_model_ids.0', 'data.sibling_model_ids[0]', 'data.sibling_model_ids.*'])(
    "reads Open WebUI's feedback by %s",
    async (rivals) => {
      const { votes } = await votesIn(exported('webui.json'), webUi(rivals));
      expect(votes).toEqual(['alder>birch', 'birch>alder', 'alder>birch', 'alder>birch']);
    },
  );

  it('makes a vote against each rival, and none of a rating that had no rival', async () => {
    const file = JSON.stringify(feedback(['y', 'z'], null, undefined, [], ['x', 'y']));
    const options = { ...webUi('data.sibling_model_ids.*'), skipBadRows: true };
    expect(await votesIn(file, options)).toMatchObject({
      votes: ['x>y', 'x>z', 'x>y'],
      uncounted: 3,
      faults: ['record 5: "x" is on both sides.'],
    });
  });

  it("reads Label Studio's first annotation of each task, or every one with its voter", async () => {
    const file = exported('labelstudio.json');
    const first = await votesIn(file, labelStudio('annotations.0.result.0.value.selected'));
    expect(first.votes).toEqual(['alder>birch', 'birch>alder', 'alder>birch', 'alder>birch']);
    const { columns } = labelStudio('annotations.*.result.*.value.selected');
    columns.voter_key = 'annotations.*.completed_by';
    const { ballots } = await read(file, { columns, clusters: true });
    expect(ballots.map(({ voterKey, choice }) => voterKey + choice).join(' ')).toBe(
      '1a 2b 1a 2b 1a 2b 1b 2b',
    );
  });

  it.each([csv, lines, parquet])('enters a list in a cell of %o', async (write) => {
    const picks = ['left', 'right'].map((selected) => JSON.stringify([{ selected }]));
    const file = write([...picks, ''].map((pw) => ({ model_a: 'x', model_b: 'y', pw })));
    expect(await votesIn(file, { columns: { choice: 'pw.*.selected' } })).toMatchObject({
      votes: ['x>y', 'y>x'],
      uncounted: 1,
    });
  });

  it.each([
    ['data.sibling_model_ids', ['y'], 'holds a list. Write data.sibling_model_ids.0 for its first'],
    ['data.sibling_model_ids.id', [{ id: 'y' }], 'data.sibling_model_ids is a list. Write'],
    ['data.sibling_model_ids.0', [{ id: 'y' }], 'as in data.sibling_model_ids.0.id'],
    ['data.sibling_model_ids.1', ['y'], 'has 1 item, so it has no item 1'],
    ['data.sibling_model_ids.0', null, 'is empty, so it has no item 0. data.sibling_model_ids.*'],
    ['data.sibling_model_ids.0', [''], 'data.sibling_model_ids.0 is empty.'],
    ['data.sibling_model_ids.0', 'y', 'data.sibling_model_ids is "y", which has no parts'],
    ['data.sibling_model_ids.*', 'y', 'data.sibling_model_ids is not a list'],
    ['data.sibling_model_ids.*.name', [{ id: 'y' }], 'ids.0 has no field "name". It has id.'],
    ['data.siblings.0', ['y'], 'data has no field "siblings". It has rating, model_id, sibling_'],
    ['data.siblings.*', ['y'], 'data has no field "siblings"'],
    ['data.constructor', ['y'], 'data has no field "constructor"'],
  ])('says why %s finds no name in %j', async (rivals, found, cause) => {
    await expect(read(JSON.stringify(feedback(found)), webUi(rivals))).rejects.toThrow(cause);
  });

  it('refuses to pair the items of two lists', async () => {
    const columns = { competitor_a: 'ones.*', competitor_b: 'others.*' };
    const file = lines([{ ones: ['x'], others: ['y'], winner: 'a' }]);
    await expect(read(file, { columns })).rejects.toThrow('have a * in different lists');
  });
});

it('skips a broken line or element, and nothing after it', async () => {
  const [first, ...others] = BATTLES.map((battle) => JSON.stringify(battle));
  for (const file of [
    [first, first.slice(0, 50), ...others].join('\n'),
    `[${[first, 'null', ...others].join()}]`,
  ]) {
    expect(await read(file, { skipBadRows: true })).toMatchObject({ ballots: BALLOTS, badRows: 1 });
  }
});

const MEASURED = 'left;right;winner;size_a;size_b\nx;y;a;1';
const size = { controls: ['size'] };

it('reads a measure with a decimal comma', async () => {
  const { ballots } = await read(`${MEASURED};0,125`, size);
  expect(ballots[0].measures).toEqual({ size: { a: 1, b: 0.125 } });
});

it.each([
  ['a cut array', JSON.stringify(BATTLES).slice(0, -1), {}, 'record 4: the array is cut short'],
  [
    'a broken array',
    '[{"left":"x","right":"y","winner":"a"},{"left" 1}]',
    {},
    'record 2: this is not valid JSON',
  ],
  [
    'an endless record',
    `[{"turns":[${`{"text":"${'x'.repeat(2 ** 20)}"},`.repeat(17)}`,
    {},
    'record 1: it is over 16 MB',
  ],
  ['a code fence', '```json\n[{}]\n```', {}, 'it is inside a code fence'],
  ['a cut line', lines(BATTLES).slice(0, -9), {}, 'line 3: this is not valid JSON'],
  ['a cut gzip file', gzipSync(lines(BATTLES)).subarray(0, -9), {}, 'gzip file is damaged'],
  ['cut Parquet', parquet(BATTLES).subarray(0, -9), {}, 'Parquet file is damaged'],
  ['other fields', '{"one":"x","two":"y"}', {}, /lacks the competitors' .* "one,two"/],
  ['a list as a name', '{"left":["x"],"right":"y","winner":"a"}', {}, 'left holds a list'],
  ['only bad rows', 'left,right,winner\nx,y,z', { skipBadRows: true }, 'every row is bad'],
  ['two winners', 'left,right,winner_model_a,winner_model_b\nx,y,1,1', {}, 'exactly one of'],
  ['a preference of 3', 'generator_1,generator_2,preference\nx,y,3', {}, 'must be from 1 to 2'],
  ['a missing column', csv(BATTLES), { columns: { voter_key: 'user' } }, 'lacks a user column'],
  ['a column that is not ours', csv(BATTLES), { columns: { vote: 'x' } }, '"vote" is not a column'],
  ['a missing control', csv(BATTLES), size, 'lacks a size_a column'],
  ['grouped thousands', `${MEASURED};1.234`, size, 'may be thousands or a fraction'],
  ['a negative measure', `${MEASURED};-1`, size, 'size_b is "-1"'],
])('refuses %s', async (_name, file, options, message) => {
  await expect(read(file, options)).rejects.toThrow(message);
});
