import type { Reference } from '../markup/reference.ts';

/** All that a page asks for outside itself. */
export interface Needs {
  references: Reference[];
  base: string;
  importMaps: string[];
  /** The code points that it may show. */
  characters: number[];
}

/** Why a page cannot be shown. The message reads on from the file's name. */
export class Unshowable extends Error {}
