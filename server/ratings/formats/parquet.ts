import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { asyncBufferFromFile, parquetMetadataAsync, parquetScan, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { refuse } from '../ballot-header.ts';
import type { Intake } from '../ballot-intake.ts';
import { recordReader } from './records.ts';

const unreadable = (error: Error) =>
  refuse(`this Parquet file is damaged or cut short (${error.message})`);

/** One row group at a time, and only the columns that are used. */
export async function readParquet(path: string, intake: Intake): Promise<void> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file).catch(unreadable);
  const names = parquetSchema(metadata).children.map(({ element }) => element.name);
  const { places, read } = recordReader(names, intake);
  const fields = places.map((place) => names[place] ?? '');
  const scan = await parquetScan({ file, metadata, compressors, columns: fields }).catch(
    unreadable,
  );
  let number = 0;
  for (const range of scan.ranges) {
    intake.place = undefined;
    const columns = await Promise.all(
      fields.map((column) => scan.readColumn({ column, ...range })),
    ).catch(unreadable);
    intake.place = () => `row ${number}`;
    for (let row = 0; row < range.rowEnd - range.rowStart; row++) {
      const record: unknown[] = [];
      places.forEach((place, at) => (record[place] = columns[at]?.[row] as unknown));
      number++;
      intake.take(read, record);
    }
  }
}

/** Parquet's index is at its end, so a stream has to be put on disk first. */
export async function readParquetStream(pieces: AsyncIterable<Buffer>, intake: Intake) {
  const folder = await mkdtemp(join(tmpdir(), 'blindpick-rate-'));
  try {
    const path = join(folder, 'votes.parquet');
    await writeFile(path, pieces);
    await readParquet(path, intake);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
