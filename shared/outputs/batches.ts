// Small outputs travel several to a request, since a request and its commits cost more than a text does.
import { z } from 'zod';
import { Refusal } from '../platform/errors.ts';
import { checkedFileSchema } from './protocol.ts';

/** A file that is larger than this goes alone. */
export const BATCH = { files: 50, bytes: 512 * 1024 };

const LENGTH_BYTES = 4;

/** The longest body, where one file may be so large. */
export const longestBatch = (largestFile: number) =>
  Math.max(largestFile, BATCH.bytes) + BATCH.files * LENGTH_BYTES;

const faultSchema = z.object({
  /** It reads on from the file's name. */
  fault: z.string(),
  code: z.enum(['invalid', 'too-large']),
});
export type Fault = z.infer<typeof faultSchema>;

/** What became of each file, in the order in which they were sent. */
export const batchAnswerSchema = z.object({ files: z.array(checkedFileSchema.or(faultSchema)) });
export type BatchAnswer = z.infer<typeof batchAnswerSchema>;

/** A bad file must not stop the rest of its batch. Any other trouble is thrown on. */
export function asFault(error: unknown): Fault {
  if (error instanceof Refusal && (error.code === 'invalid' || error.code === 'too-large'))
    return { fault: error.message, code: error.code };
  throw error;
}

/** Each file follows its length in 32 bits. */
export function packBatch(files: Uint8Array[]): Uint8Array {
  const body = new Uint8Array(
    files.reduce((bytes, { length }) => bytes + LENGTH_BYTES + length, 0),
  );
  const view = new DataView(body.buffer);
  let start = 0;
  for (const file of files) {
    view.setUint32(start, file.length);
    body.set(file, start + LENGTH_BYTES);
    start += LENGTH_BYTES + file.length;
  }
  return body;
}

export function unpackBatch(body: Uint8Array): Uint8Array[] {
  const view = new DataView(body.buffer, body.byteOffset, body.length);
  const files: Uint8Array[] = [];
  for (let end = 0; end < body.length;) {
    const start = end + LENGTH_BYTES;
    end = start > body.length ? start : start + view.getUint32(end);
    if (end > body.length || files.length === BATCH.files) {
      const form = `up to ${BATCH.files} files, each after its length in 32 bits`;
      throw new Refusal('invalid', `A batch must be ${form}.`);
    }
    files.push(body.subarray(start, end));
  }
  return files;
}
