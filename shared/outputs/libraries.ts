// How a page's copy names its libraries: the files that the original loads from a CDN. The copy
// lists them in its first line, and has a mark wherever the original had one's address.

/** Puts the text in place of the characters from `start` up to `end`. */
export type Edit = [start: number, end: number, text: string];

export interface Library {
  /** Of the file just as its CDN sent it, so that every page that uses it shares one download. */
  sha256: string;
  bytes: number;
  type: string;
  /** Leads the addresses inside it to the page's other libraries. */
  edits?: Edit[];
  /** Set if a script imports it, under the name that `moduleName` gives. */
  isImported?: true;
}

export const LIBRARIES_PATH = '/assets/libraries';

/** Unicode keeps these two characters for a program's own use. With no letters, no mask meets a mark. */
export const markOf = (index: number) => `\ufdd0${index}\ufdd1`;
export const MARKS = /\ufdd0(\d+)\ufdd1/g;

/** Modules may import each other in a circle, which only names in an import map allow. */
export const moduleName = (index: number) => `~${index}`;

export function withEdits(text: string, edits: Edit[]): string {
  const sorted = [...edits].sort(([one], [other]) => one - other);
  const parts = sorted.map(
    ([start, , put], at) => text.slice(sorted[at - 1]?.[1] ?? 0, start) + put,
  );
  return parts.join('') + text.slice(sorted.at(-1)?.[1] ?? 0);
}

/** A copy has no comment of its maker's, so none can be taken for this one. */
export function withLibraryList(page: string, libraries: Library[]): string {
  if (libraries.length === 0) return page;
  return `<!--libraries ${JSON.stringify(libraries).replaceAll('>', '\\u003e')}-->\n${page}`;
}

export function readLibraryList(copy: string): { page: string; libraries: Library[] } {
  const [line = '', list = '[]'] = /^<!--libraries ([^\n]*?)-->\n/.exec(copy) ?? [];
  return { page: copy.slice(line.length), libraries: JSON.parse(list) as Library[] };
}
