import { createReadStream, existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { RELEASE } from '../../platform/package-path.ts';
import type { Platform } from '../../platform/platform.ts';
import { BACKUP_FORMAT, lineOf } from './format.ts';
import { betweenPicks } from './piecewise.ts';
import { inOneTransaction, type Snapshot } from './snapshot.ts';

// Most of a backup is hashes, on which higher levels spend much time for little.
const GZIP_LEVEL = 3;

type Source = Pick<Platform, 'settings' | 'database' | 'clock'>;

/** A blob is stored before any row names it and never changes, so a later listing misses none. */
async function blobFiles(dataFolder: string): Promise<string[]> {
  const folder = join(dataFolder, 'blobs');
  const paths = existsSync(folder) ? await readdir(folder, { recursive: true }) : [];
  const finished = paths.filter((path) => /^[\da-f]{64}$/.test(basename(path)));
  return finished.sort().map((path) => join(folder, path));
}

async function* linesOf({ settings, clock }: Source, snapshot: Snapshot): AsyncGenerator<string> {
  yield lineOf({
    kind: 'blindpick-backup',
    format: BACKUP_FORMAT,
    dataVersion: snapshot.dataVersion,
    release: RELEASE,
    madeAt: new Date(clock.now()).toISOString(),
    sequences: snapshot.sequences,
  });
  let rows = 0;
  for (const table of snapshot.tables) {
    const columns = table.columns.map(({ name }) => name);
    yield lineOf({ kind: 'table', name: table.name, columns });
    for await (const batch of snapshot.rowsOf(table)) {
      rows += batch.length;
      yield `${batch.join('\n')}\n`;
    }
  }
  const files = await blobFiles(settings.DATA_DIR);
  for (const file of files) {
    for await (const bytes of createReadStream(file) as AsyncIterable<Buffer>) {
      yield lineOf({ kind: 'bytes', base64: bytes.toString('base64') });
    }
    yield lineOf({ kind: 'blob', hash: basename(file) });
  }
  yield lineOf({ kind: 'end', rows, blobs: files.length });
}

/** Streams the arena as it is now. It may go on running meanwhile. */
export function writeBackup(
  source: Source,
  destination: Writable,
  withSnapshot = source.settings.DATABASE_URL ? inOneTransaction : betweenPicks,
): Promise<void> {
  return withSnapshot(source.database.withoutPlugins(), (snapshot) =>
    pipeline(linesOf(source, snapshot), createGzip({ level: GZIP_LEVEL }), destination),
  );
}
