// When two spellings are one name, whether of a model, a prompt's file or a category.
import { plainLine } from './text.ts';

/** Equal for two spellings of one name, such as "Red Fox", "red_fox" and "red-fox", or "07" and "7". */
export const nameKey = (name: string) =>
  plainLine(name.normalize('NFKC'))
    .toLowerCase()
    .replace(/[\s_-]+/g, '-')
    .replace(/^0+(?=\d+$)/, '');

export const isSameName = (one: string, other: string) => nameKey(one) === nameKey(other);

/**
 * Gives each name as it was first spelt, among the `known` and then among those that it has been given.
 * A known name stays as it is, since an older record may hold two spellings as two models.
 */
export function firstSpellings(known: string[]): (name: string) => string {
  const firsts = new Map(known.toReversed().map((name) => [nameKey(name), name]));
  return (name) => {
    if (known.includes(name)) return name;
    const first = firsts.get(nameKey(name)) ?? name;
    firsts.set(nameKey(name), first);
    return first;
  };
}
