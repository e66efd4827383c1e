import { z } from 'zod';
import { KIND_NAMES, MEASURES, type Measures } from './kinds.ts';

export const kindSchema = z.enum(KIND_NAMES);

/** A kind's name as a person writes it: in any case, singular or plural. */
export const writtenKindSchema = z
  .string()
  .trim()
  .toLowerCase()
  .transform(
    (name) =>
      KIND_NAMES.find((kind) => [`${kind}s`, kind.replace(/s$/, '')].includes(name)) ?? name,
  )
  .pipe(z.enum(KIND_NAMES, `must be one of ${KIND_NAMES.join(', ')}`));

export const hashSchema = z.string().regex(/^[\da-f]{64}$/, 'must be a SHA-256');

/** A later release may add measures. */
export const measuresSchema = z
  .record(z.string(), z.number())
  .describe(Object.keys(MEASURES).join(', ')) as z.ZodType<Measures>;

export const publishedFileSchema = z.object({
  url: z.string(),
  sha256: hashSchema,
  bytes: z.number(),
});
export type PublishedFile = z.infer<typeof publishedFileSchema>;

export const checkedFileSchema = z.object({
  sha256: hashSchema,
  /** What voters will not get of it. Each reads on from the file's name. */
  warnings: z.array(z.string()),
  /** The addresses of the files that it expects to find beside it. */
  beside: z.array(z.string()).optional(),
  /** Why voters cannot be shown it. A check fetches nothing, so it may find less than an upload. */
  unshowable: z.string().optional(),
});
export type CheckedFile = z.infer<typeof checkedFileSchema>;
