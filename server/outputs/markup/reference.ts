/**
 * What a file is loaded as. A `picture` is anything else that is seen, such as a film or a 3D model,
 * and a `file` is a sound or data. A `family` is a set of addresses that a script puts together.
 */
export type Use =
  'script' | 'import' | 'sheet' | 'picture' | 'font' | 'file' | 'frame' | 'family' | 'self';

/** One address in a text, from `start` up to `end`. For the use `self`, a module asks for its own. */
export interface Reference {
  address: string;
  use: Use;
  start: number;
  end: number;
  /** Set if it may never be loaded, as a fallback is not. */
  isOptional?: boolean;
  /** The tag's attribute of that name, and whether a browser would be allowed to check it. */
  integrity?: { hashes: string; isReadable: boolean };
  /** The code points for which a browser would fetch this font. */
  ranges?: [first: number, last: number][];
}
