import type { RatedBallot } from '../../shared/ratings/ballot.ts';
import { bare, flagOf, measureOf, remembered, textOf } from './ballot-cells.ts';
import { choiceReader } from './ballot-choices.ts';
import { quoted, refuse, SIDE_SPELLINGS, type Header } from './ballot-header.ts';
import type { ReadOptions } from './reading.ts';

const VOTER_SPELLINGS = ['voter_key', 'voter', 'judge', 'worker', 'annotator'];

export type Row = RatedBallot | 'uncounted';

export interface RowReader {
  /** Every column that is read. */
  columns: number[];
  /** A row may stop short of the columns after this one. */
  lastNeeded: number;
  read(cells: string[]): Row;
}

function measuresReader(header: Header, controls: readonly string[]) {
  const sideOf = (name: string) => {
    const [column, own] = [header.required(name), header.nameOf(name)];
    return { column, read: remembered((cell) => measureOf(own, cell, header.separator) ?? null) };
  };
  const pairs = controls.map((name) => ({ name, a: sideOf(`${name}_a`), b: sideOf(`${name}_b`) }));
  return {
    columns: pairs.flatMap(({ a, b }) => [a.column, b.column]),
    read: (cells: string[]): RatedBallot['measures'] =>
      Object.fromEntries(
        pairs.map(({ name, ...sides }) => {
          const [a = null, b = null] = [sides.a, sides.b].map((own) => own.read(cells[own.column]));
          return [name, a === null || b === null ? undefined : { a, b }];
        }),
      ),
  };
}

/** Columns that only cluster the intervals are taken as they come, and stop no file. */
function clusterColumns(header: Header, { clusters }: ReadOptions) {
  const voter = VOTER_SPELLINGS.find((name) => header.has(name));
  if (!clusters) return { fight: -1, voter: -1 };
  return { fight: header.first('fight_id'), voter: voter ? header.first(voter) : -1 };
}

export function rowReader(header: Header, options: ReadOptions): RowReader {
  header.check();
  const sides = header.sides[0] ?? SIDE_SPELLINGS[0];
  // A browser key weighs within one fight, so it means nothing in a file without fight ids.
  const isWeighed = header.has('browser_key') && header.has('fight_id');
  const prompt = header.has('prompt_id') ? 'prompt_id' : 'prompt';
  const at = {
    a: header.column(sides.a),
    b: header.column(sides.b),
    counted: header.column('counted'),
    fightId: options.fightId || isWeighed ? header.required('fight_id') : -1,
    networkKey: header.column('network_key'),
    browserKey: isWeighed ? header.column('browser_key') : -1,
    promptId: options.promptId ? header.column(prompt) : -1,
    category: options.category ? header.required('category') : -1,
  };
  const clusters = clusterColumns(header, options);
  const choices = choiceReader(header, options.labels);
  const measures = measuresReader(header, options.controls ?? []);
  const needed = [...Object.values(at), ...choices.columns, ...measures.columns];
  const isCounted = remembered((cell) => flagOf('counted', cell, true));
  const [nameOf, idOf, clusterOf] = [remembered(textOf), remembered(textOf), remembered(bare)];

  function fightIdOf(cells: string[]) {
    if (at.fightId >= 0) return idOf(cells[at.fightId]) || header.refuseEmpty('fight_id');
    return clusters.fight < 0 ? undefined : clusterOf(cells[clusters.fight]);
  }

  function read(cells: string[]): Row {
    if (at.counted >= 0 && !isCounted(cells[at.counted])) return 'uncounted';
    const a = nameOf(cells[at.a]) || header.refuseEmpty(sides.a);
    const b = nameOf(cells[at.b]) || header.refuseEmpty(sides.b);
    if (a === b) refuse(`${quoted(a)} is on both sides`);
    const { choice, share } = choices.read(cells, a, b);
    return {
      a,
      b,
      choice,
      share,
      fightId: fightIdOf(cells),
      networkKey: at.networkKey < 0 ? undefined : bare(cells[at.networkKey]),
      browserKey: at.browserKey < 0 ? undefined : bare(cells[at.browserKey]),
      voterKey: clusters.voter < 0 ? undefined : bare(cells[clusters.voter]),
      measures: measures.columns.length === 0 ? undefined : measures.read(cells),
      promptId: at.promptId < 0 ? undefined : idOf(cells[at.promptId]),
      category: at.category < 0 ? undefined : idOf(cells[at.category]),
    };
  }
  return {
    columns: [...new Set([...needed, ...Object.values(clusters)])].filter((column) => column >= 0),
    lastNeeded: Math.max(...needed),
    read,
  };
}
