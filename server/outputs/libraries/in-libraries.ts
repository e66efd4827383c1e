import { referencesInCss } from '../markup/css.ts';
import type { Reference } from '../markup/reference.ts';
import { referencesInLibraryScript } from './in-scripts.ts';

/** A glTF model keeps its buffers and textures in files beside it. */
const referencesInModel = (json: string) =>
  [...json.matchAll(/("uri"\s*:\s*")([^"]+)/g)].map(
    ({ 1: lead = '', 2: address = '', index }): Reference => {
      const start = index + lead.length;
      return { address, use: 'picture', start, end: start + address.length };
    },
  );

export const READERS = {
  'text/javascript': referencesInLibraryScript,
  'text/css': referencesInCss,
  'model/gltf+json': referencesInModel,
};
export type ReadType = keyof typeof READERS;
