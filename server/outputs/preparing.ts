// The module that `Preparer` runs. Each kind's libraries load only when one of its files arrives.
import type { Kind } from '../../shared/outputs/kinds.ts';
import { NameMask, type Names } from '../../shared/outputs/masking.ts';
import type { WordRule } from '../../shared/platform/words.ts';
import { threadOf } from '../platform/thread.ts';
import { findingsOf, type Findings, type OutputKind, type Size } from './kind.ts';
import type { ReadType } from './libraries/in-libraries.ts';
import type { Linked } from './libraries/linking.ts';

const LOADERS: Record<Kind, () => Promise<{ default: OutputKind }>> = {
  voxels: () => import('./voxels/kind.ts'),
  glb: () => import('./glb/kind.ts'),
  drawing: () => import('./drawing/kind.ts'),
  image: () => import('./image/kind.ts'),
  page: () => import('./page/kind.ts'),
  text: () => import('./text/kind.ts'),
};

const load = async (kind: Kind) => (await LOADERS[kind]()).default;

const maskOf = (names: Names = { models: [], others: [] }) => new NameMask(names);

const api = {
  prepare: async (
    kind: Kind,
    original: Uint8Array,
    names?: Names,
    wordRules?: WordRule[],
    linked?: Linked,
  ) => (await load(kind)).prepare(original, maskOf(names), wordRules, linked),

  needs: async (kind: Kind, original: Uint8Array) => (await load(kind)).needs?.(original),

  /** The addresses inside a library. */
  referencesIn: async (content: Uint8Array, type: ReadType) =>
    (await import('./libraries/in-libraries.ts')).READERS[type](new TextDecoder().decode(content)),

  async check(kind: Kind, original: Uint8Array): Promise<Findings> {
    const rules = await load(kind);
    if (!rules.check) return findingsOf(await rules.prepare(original, maskOf()));
    await rules.check(original);
    return { warnings: [] };
  },

  mayMask: (copy: Uint8Array, names: Names) =>
    maskOf(names).mayAddTo(new TextDecoder().decode(copy)),

  /** The names that a voter's copy hides, as they were written. */
  async maskedNames(kind: Kind, original: Uint8Array, names: Names): Promise<string[]> {
    const found = new Set<string>();
    await (await load(kind)).prepare(original, new NameMask(names, (name) => found.add(name)));
    return [...found];
  },

  preview: async (kind: Kind, copy: Uint8Array, size: Size) =>
    (await load(kind)).preview(copy, size),
};

export type PreparingApi = typeof api;
export default threadOf(api);
