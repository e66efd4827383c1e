// Gives records, whose fields may hold lists and objects, the shape of a table's rows.
import { EmptyCell, Header, refuse } from '../ballot-header.ts';
import type { Intake } from '../ballot-intake.ts';
import { rowReader, type Row } from '../ballot-rows.ts';
import {
  deadEnd,
  forItem,
  innerColumns,
  itemsIn,
  listAdvice,
  repeatedList,
  valueIn,
  whyNoItem,
  type Column,
} from './inner-columns.ts';

function cellOf(value: unknown, name: string): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined || Number.isNaN(value)) return '';
  if (typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean') {
    return String(value);
  }
  if (value instanceof Date) return value.toJSON() ?? '';
  if (Array.isArray(value)) refuse(`${name} holds a list. ${listAdvice(name)}`);
  const [field = 'FIELD'] = Object.keys(value);
  return refuse(`${name} holds an object. Name one of its fields, as in ${name}.${field}`);
}

/** For records with these fields, each given as its values in the same order. */
export function recordReader(fields: string[], intake: Intake, separator?: string) {
  const { options } = intake;
  const all = [
    ...fields.map((field, place): Column => ({ name: field, field, place, steps: [] })),
    ...innerColumns(fields, options.columns),
  ];
  const names = all.map(({ name }) => name);
  const reader = rowReader(new Header(names, options.columns, separator), options);
  const used = reader.columns.flatMap((at) => all[at] ?? []);
  const places = [...new Set(used.map(({ place }) => place))];
  const list = repeatedList(used);
  const cells: string[] = [];

  function readRow(record: unknown[], columns: Column[]): Row {
    columns.forEach((column, at) => {
      cells[reader.columns[at] ?? 0] = cellOf(valueIn(record, column), column.name);
    });
    try {
      return reader.read(cells);
    } catch (error) {
      const empty = error instanceof EmptyCell && columns[reader.columns.indexOf(error.column)];
      const cause = empty && deadEnd(record, empty);
      if (cause) refuse(cause);
      throw error;
    }
  }

  function readItems(record: unknown[], list: Column) {
    const items = itemsIn(record, list);
    if (items.length === 0) return intake.noVote(() => whyNoItem(record, list));
    const columnsFor = (item: string[]) => used.map((column) => forItem(column, item));
    return items.map((item) => () => readRow(record, columnsFor(item)));
  }

  return {
    /** The fields that are read. */
    places,
    lastNeeded: Math.max(...places),
    read: (record: unknown[]) => (list ? readItems(record, list) : readRow(record, used)),
  };
}
