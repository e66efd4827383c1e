import type { z } from 'zod';
import type { Manifest } from '../../../shared/open-data/bundles.ts';
import type { Audit } from './audit.ts';

/** A bundle on disk, whose hashes and place in its chain have been checked. */
export interface Bundle {
  /** Such as `duels/3`: the `where` of its faults. */
  label: string;
  /** The SHA-256 of its manifest. */
  hash: string;
  manifest: Manifest;
  /** Files that the arena no longer hands out. */
  withheld: string[];
  /** Throws a `Refusal` if the manifest does not list the file. */
  pathOf(name: string): string;
  /** Throws a `Refusal` that names the file if it does not fit the schema. */
  json<Schema extends z.ZodType>(name: string, schema: Schema): Promise<z.output<Schema>>;
}

/**
 * What a kind of contest checks of one chain's bundles, oldest first. It runs even after a hash
 * has failed, so as to name what changed. A thrown `Refusal` ends it, and is reported as a fault.
 */
export type ChainCheck = (bundles: Bundle[], audit: Audit) => Promise<void>;
