// Columns that lie inside a field, such as `data.rivals.0` or `annotations.*.result`.
import { isRecord, unwrapJson } from '../../../shared/platform/json.ts';
import { counted, plainLine, shortened } from '../../../shared/platform/text.ts';
import { keyword } from '../../../shared/ratings/cells.ts';
import { quoted, refuse } from '../ballot-header.ts';

/** The step that stands for each item of a list in turn. */
const EACH = '*';

export interface Column {
  name: string;
  /** The field that holds it, by name and by its place in the record. */
  field: string;
  place: number;
  steps: string[];
}

/** Those of the named columns that are not fields themselves. `rivals[0]` is `rivals.0`, as in jq. */
export function innerColumns(fields: string[], columns: Record<string, string> = {}): Column[] {
  const keywords = fields.map(keyword);
  return [...new Set(Object.values(columns))]
    .filter((name) => !keywords.includes(keyword(name)))
    .map((name) => {
      const dotted = name.replace(/\[(\d+|\*)?\]/g, (_, item: string = EACH) => `.${item}`);
      const [field = '', ...steps] = dotted.split('.').filter(Boolean);
      const place = fields.includes(field)
        ? fields.indexOf(field)
        : keywords.indexOf(keyword(field));
      return { name, field, place, steps };
    })
    .filter(({ place }) => place >= 0);
}

/** A table's cell may hold JSON, as in Label Studio's CSV. */
const opened = (value: unknown) =>
  typeof value === 'string' && /^\s*[[{]/.test(value) ? (unwrapJson(value) ?? value) : value;

function partOf(outer: unknown, step: string): unknown {
  const value = opened(outer);
  if (Array.isArray(value)) return value[Number(step)];
  return isRecord(value) && Object.hasOwn(value, step) ? value[step] : undefined;
}

export function valueIn(record: unknown[], { place, steps }: Column): unknown {
  let value = record[place];
  for (const step of steps) value = partOf(value, step);
  return value;
}

const isNothing = (value: unknown) => value === null || value === undefined || value === '';

export const listAdvice = (list: string) =>
  `Write ${list}.0 for its first item, or ${list}.${EACH} for a vote from each`;

/** Why a column's steps lead nowhere in this record. Undefined if they lead to a value. */
export function deadEnd(record: unknown[], column: Column): string | undefined {
  const { field, steps } = column;
  const valueAfter = (count: number) =>
    valueIn(record, { ...column, steps: steps.slice(0, count) });
  const at = steps.findIndex((_, count) => valueAfter(count + 1) === undefined);
  const step = steps[at];
  if (step === undefined) return undefined;
  const [outer, value] = [[field, ...steps.slice(0, at)].join('.'), opened(valueAfter(at))];
  const isItem = /^\d+$/.test(step);
  if (Array.isArray(value) && !isItem) return `${outer} is a list. ${listAdvice(outer)}`;
  if (isRecord(value)) {
    const fields = shortened(plainLine(Object.keys(value).join(', ')), 160);
    return `${outer} has no field ${quoted(step)}. It has ${fields || 'none'}`;
  }
  if (!Array.isArray(value) && !isNothing(value)) {
    return `${outer} is ${typeof value === 'string' ? quoted(value) : `a ${typeof value}`}, which has no parts`;
  }
  const found = Array.isArray(value) ? `has ${counted(value.length, 'item')}` : 'is empty';
  const advice = `. ${outer}.${EACH} takes as many as there are`;
  return isItem
    ? `${outer} ${found}, so it has no item ${step}${advice}`
    : `${outer} ${found}, so it has no field ${quoted(step)}`;
}

/** The innermost list that these columns take each item of, as a column that ends in `*`. */
export function repeatedList(columns: Column[]): Column | undefined {
  const lists = columns
    .map((column) => ({
      ...column,
      steps: column.steps.slice(0, column.steps.lastIndexOf(EACH) + 1),
    }))
    .filter(({ steps }) => steps.length > 0)
    .sort((one, other) => other.steps.length - one.steps.length);
  const [list] = lists;
  const apart = lists.find(
    ({ place, steps }) =>
      place !== list?.place || steps.some((step, at) => step !== list.steps[at]),
  );
  if (apart) refuse(`${list?.name} and ${apart.name} have a ${EACH} in different lists`);
  return list;
}

/** The steps to each item of a `repeatedList`, with an item's number for every `*`. */
export function itemsIn(record: unknown[], list: Column): string[][] {
  const at = list.steps.indexOf(EACH);
  if (at < 0) return [list.steps];
  const outer = { ...list, steps: list.steps.slice(0, at) };
  const items = opened(valueIn(record, outer));
  if (Array.isArray(items)) {
    return items.flatMap((_, item) =>
      itemsIn(record, { ...list, steps: list.steps.with(at, String(item)) }),
    );
  }
  if (isNothing(items)) return [];
  return refuse(`${[list.field, ...outer.steps].join('.')} is not a list, so it takes no ${EACH}`);
}

/** Why `itemsIn` found none. */
export function whyNoItem(record: unknown[], list: Column): string {
  const steps = list.steps.slice(0, -1).map((step) => (step === EACH ? '0' : step));
  return deadEnd(record, { ...list, steps }) ?? `${[list.field, ...steps].join('.')} is empty`;
}

/** A column as it is for one of `itemsIn`. */
export function forItem(column: Column, item: string[]): Column {
  return {
    ...column,
    steps: column.steps.map((step, at) => (step === EACH ? (item[at] ?? step) : step)),
  };
}
