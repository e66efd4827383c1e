import { stringify } from 'csv-stringify/sync';
import { describe, expect, it } from 'vitest';
import { rateFile, readBallots } from '../../server/ratings/index.ts';
import { escapeCell } from '../../shared/ratings/cells.ts';

const HEADER = 'competitor_a,competitor_b,choice';
const ROWS = [
  ['competitor_a', 'competitor_b', 'choice', 'counted'],
  ['Zoë', 'Oak, the elder', 'a', 'true'],
  ['Elm; 2', 'Zoë', 'b', 'true'],
  ['Elm; 2', 'Zoë', 'a', 'false'],
  ['Oak, the elder', 'Elm; 2', 'tie', 'true'],
  ['Zoë', 'Elm; 2', 'both_bad', 'true'],
];
const BALLOTS = ROWS.filter((row) => row[3] === 'true').map(([a, b, choice]) => ({ a, b, choice }));
const CLEAN = stringify(ROWS);

async function ballotsIn(source, options) {
  const ballots = [];
  await readBallots(Array.isArray(source) ? source : [source], (own) => ballots.push(own), options);
  return ballots;
}

const respelled = (words) => stringify(ROWS.map((row) => row.map((cell) => words[cell] ?? cell)));

describe('a file as people save it', () => {
  it.each(
    Object.entries({
      clean: CLEAN,
      'with semicolons': stringify(ROWS, { delimiter: ';' }),
      'with tabs': stringify(ROWS, { delimiter: '\t' }),
      'with a byte-order mark and quotes': stringify(ROWS, { bom: true, quoted: true }),
      'as UTF-16': Buffer.from(
        `\ufeff${stringify(ROWS, { delimiter: '\t', record_delimiter: 'windows' })}`,
        'utf16le',
      ),
      'as Windows-1252': Buffer.from(stringify(ROWS, { delimiter: ';' }), 'latin1'),
      'under a title with a stray quote': `"Votes\n${CLEAN}`,
      'with mixed line ends': CLEAN.replace('\n', '\r\n').replace('true\n', 'true\r'),
      'under a title': `sep=,\r\nVotes; all "final", 2031\r\n\r\n${CLEAN}`,
      'with empty rows': `\n${CLEAN.replaceAll('\n', '\n  \n')},,,\n,,,`,
      'with spaces': stringify(ROWS, { delimiter: ', ' }).replaceAll('\n', ' \n'),
      'with spaces after quotes': stringify(ROWS, { delimiter: '  ,', quoted: true }),
      'with other columns, in another order': stringify(
        ROWS.map((row) => ['x\ny', ...row.toReversed(), '']),
      ),
      'with a no-break space': CLEAN.replace('the elder', 'the\u00a0elder'),
      'with separate accents': CLEAN.replace('Zoë', 'Zoe\u0308'),
      'in capitals and words': respelled({
        competitor_a: 'Competitor A',
        a: 'A',
        both_bad: 'Both bad',
        false: 'FALSE',
      }),
      'by a German spreadsheet': respelled({ true: 'WAHR', false: 'FALSCH' }),
      "in Chatbot Arena's spelling": respelled({
        competitor_a: 'model_a',
        competitor_b: 'model_b',
        choice: 'winner',
        a: 'model_a',
        b: 'model_b',
        both_bad: 'tie (bothbad)',
      }),
      'with left and right': respelled({
        competitor_a: 'left',
        competitor_b: 'right',
        choice: 'winner',
        a: 'left',
        b: 'right',
      }),
      'joined from two files': stringify([...ROWS.slice(0, 3), ROWS[0], ...ROWS.slice(3)]),
      'a byte at a time': [...Buffer.from(CLEAN)].map((byte) => Uint8Array.of(byte)),
    }),
  )('%s', async (_name, file) => {
    expect(await ballotsIn(file)).toEqual(BALLOTS);
  });

  it('reads past the part searched for the header, even if that ends inside a cell', async () => {
    const rows = Array(100).fill(['x', 'y', 'a', 'Said,\n"at length"'.repeat(90)]);
    const file = Buffer.from(`${HEADER},note\n${stringify(rows)}`);
    expect(await ballotsIn([file.subarray(0, 70_000), file.subarray(70_000)])).toHaveLength(100);
  });

  it('reads names back as they were before they were made safe for a spreadsheet', async () => {
    const names = [
      '=1+1',
      '+x',
      '-x',
      '@x',
      "'=x",
      "''-x",
      "'tis",
      '＝x',
      '5" "tall"',
      'NULL',
      '007',
    ];
    const rows = stringify(names.map((name) => [escapeCell(name), 'other', 'a']));
    expect(rows).not.toMatch(/^[=+\-@＝]/m);
    expect((await ballotsIn(`${HEADER}\n${rows}`)).map(({ a }) => a)).toEqual(names);
  });

  it('takes a quote inside a bare cell as text, and an empty `counted` as counted', async () => {
    expect(await ballotsIn(`${HEADER},counted\n5" nail,y,a,`)).toEqual([
      { a: '5" nail', b: 'y', choice: 'a' },
    ]);
  });
});

describe('a file that cannot be read', () => {
  it.each([
    ['', 'it is empty'],
    ['Title\nfirst,second,winner\n', /line 2: the header lacks the competitors' columns/],
    ['model_a,model_b,score\n', /line 1: the header lacks the choice's column/],
    [`${HEADER},Choice\n`, 'line 1: two columns are called choice'],
    [Buffer.from('\x89PNG\0\0'), 'this is not UTF-8 text'],
    ['PK\x03\x04\0\0votes.csv', 'it is a zip archive: unpack it'],
    ['PK\x03\x04\0\0xl/workbook.xml', 'it is a workbook: save the sheet as "CSV UTF-8"'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'such as an .xls workbook'],
    ['version https://git-lfs.github.com/spec/v1\nsize 9\n', 'it is only a Git LFS pointer'],
    ['\n<!DOCTYPE html>\n<title>votes.csv</title>', 'this is a web page'],
    ['[["x", "y", "a"]]', 'this is a JSON list, but its items are not objects'],
    [`Title\n\n${HEADER}\nx,y,a\n\nx,y,maybe\n`, 'line 6: choice is "maybe", but must be a'],
    [`${HEADER},note\r\nx,y,a,"one\r\ntwo"\r\nx,y,,\r\n`, 'line 4: choice is empty'],
    [`${HEADER}\nx,,a`, 'line 2: competitor_b is empty'],
    [`${HEADER}\nx,x,a`, 'line 2: "x" is on both sides'],
    [`${HEADER}\nx,y`, 'line 2: "x,y" has only 2'],
    [`${HEADER}\nx,y,b,a`, 'line 2: it has 4 cells where the header has 3'],
    [`${HEADER},counted\nx,y,a,perhaps`, 'line 2: counted is "perhaps"'],
    [`${HEADER}\nx,y,a\n"x,y,a\nx,y,b\n`, 'line 3: a quote opens here and never closes'],
    [`${HEADER},note\nx,y,a,"one\nx,y,b,"two\n`, 'line 2: a quote opens here and runs on'],
    [Buffer.from(`${HEADER}\nZo\xc3\xab,Zoé,a`, 'latin1'), /line 2: "Zo." is not UTF-8/],
    ['model_a,model_b,left,right,winner\nx,y,y,x,left', 'line 2: winner is "left"'],
    ['left,right,winner\nA,B,A\nB,A,A', 'line 3: winner is "A", which is one column and the name'],
    [`"${HEADER}`, 'a quote opens at its start'],
    [`${HEADER}\nx,y,\x1b[2Jz`, 'choice is "[2Jz"'],
  ])('%j', async (file, message) => {
    await expect(ballotsIn(file)).rejects.toThrow(message);
  });

  it('needs each fight to have an id and one pair, for the fights method alone', async () => {
    const fights = (file) => rateFile([file], 'fights');
    await expect(fights(CLEAN)).rejects.toThrow('line 1: the header lacks a fight_id column');
    await expect(fights(`${HEADER},fight_id\nx,y,a,`)).rejects.toThrow('line 2: fight_id is empty');
    const reused = `${HEADER},fight_id\nx,y,a,f\ny,x,a,f\nx,z,tie,f`;
    await expect(fights(reused)).rejects.toThrow('line 4: fight "f" was between "x" and "y"');
    expect((await rateFile([reused], 'bradley-terry')).standings).toHaveLength(3);
  });

  it('stops reading at too many competitors', async () => {
    function* endless() {
      yield `${HEADER},fight_id\n`;
      for (let at = 0; ; at++) yield `x,y${at},a,f${at}\n`;
    }
    await expect(rateFile(endless(), 'fights')).rejects.toThrow(
      'line 2001: there are more competitors than the 2,000 allowed',
    );
  });
});
