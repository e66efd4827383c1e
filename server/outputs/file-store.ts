import { sql } from 'kysely';
import { KINDS, type Kind, type Measures } from '../../shared/outputs/kinds.ts';
import type { PublishedFile } from '../../shared/outputs/protocol.ts';
import type { Database, Json } from '../platform/database/database.ts';

/** A checked original and its voters' copy. Both hashes name blobs. */
export interface OutputFile {
  kind: Kind;
  hash: string;
  bytes: number;
  /** The original's own, as far as its content tells. */
  extension: string;
  copyHash: string;
  copyBytes: number;
  measures: Measures;
  /** Where the original breaks the rules of its format. */
  slips: string[];
  /** Why voters cannot be shown it. It reads on from the file's name. */
  unshowable: string | null;
  /** The `COPY_VERSION` by which its copy was made. */
  copyVersion: number;
}

declare module '../platform/database/database.ts' {
  interface Tables {
    outputFiles: Omit<OutputFile, 'measures' | 'slips'> & {
      measures: Json<Measures>;
      slips: Json<string[]>;
    };
  }
}

const rowOf = (file: OutputFile) => ({
  ...file,
  measures: JSON.stringify(file.measures),
  slips: JSON.stringify(file.slips),
});

/** Each takes the place of any row that its original has. Contests may still show that row's copy. */
export async function saveFiles(database: Database, kind: Kind, files: OutputFile[]) {
  const byHash = new Map(files.map((file) => [file.hash, file]));
  // Rows are locked in one order, so that two batches never wait for each other.
  const rows = [...byHash.values()]
    .sort((one, other) => (one.hash < other.hash ? -1 : 1))
    .map(rowOf);
  if (!rows[0]) return;
  for (const before of await filesByHash(database, kind, [...byHash.keys()]))
    if (before.copyHash !== byHash.get(before.hash)?.copyHash) await saveCopy(database, before);
  const anew = Object.keys(rows[0]).map((name) => [name, sql.ref(`excluded.${name}`)] as const);
  await database
    .insertInto('outputFiles')
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(['hash', 'kind']).doUpdateSet(Object.fromEntries(anew)),
    )
    .execute();
}

/** Gives a file's copy a row of its own, which is what lets it be found by its hash. */
export async function saveCopy(database: Database, file: OutputFile): Promise<void> {
  const { extension } = KINDS[file.kind].copy;
  await database
    .insertInto('outputFiles')
    .values(rowOf({ ...file, hash: file.copyHash, bytes: file.copyBytes, extension }))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export function filesByHash(
  database: Database,
  kind: Kind,
  hashes: string[],
): Promise<OutputFile[]> {
  return database
    .selectFrom('outputFiles')
    .selectAll()
    .where('kind', '=', kind)
    .where('hash', '=', sql<string>`any(${hashes}::text[])`)
    .execute();
}

/** The original or the copy that has this hash. */
export async function findBlob(database: Database, hash: string) {
  const { rows } = await sql<{ kind: Kind; bytes: number; extension: string | null }>`
    select kind, bytes, extension from output_files where hash = ${hash}
    union all select kind, copy_bytes, null from output_files where copy_hash = ${hash}
    limit 1`.execute(database);
  return rows[0];
}

export function publishedFiles(
  file: Pick<OutputFile, 'kind' | 'hash' | 'bytes' | 'extension' | 'copyHash' | 'copyBytes'>,
) {
  const at = (sha256: string, extension: string, bytes: number): PublishedFile => ({
    url: `/data/outputs/${sha256}.${extension}`,
    sha256,
    bytes,
  });
  return {
    original: at(file.hash, file.extension, file.bytes),
    copy: at(file.copyHash, KINDS[file.kind].copy.extension, file.copyBytes),
  };
}
