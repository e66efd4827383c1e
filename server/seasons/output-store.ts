import { sql } from 'kysely';
import { arenaFailure } from '../../shared/outputs/failures.ts';
import type { Measures } from '../../shared/outputs/kinds.ts';
import type { Transcript } from '../../shared/seasons/generation/protocol.ts';
import { firstTakedown, noteOf } from '../fights/takedowns/store.ts';
import type { OutputFile } from '../outputs/file-store.ts';
import type { Database, Transaction } from '../platform/database/database.ts';
import { randomHex } from '../platform/ids.ts';
import type { Output } from './tables.ts';

/** Keeps a statement well under the limit of 65,535 parameters. */
const ROWS_PER_INSERT = 1000;

/** For a row of `outputs`: the id by which moderators know it, which does not lead to its file. */
export const OUTPUT_ID = sql<string>`
  'o' || left(md5(outputs.season_id || '/' || competitor || '/' || outputs.prompt_id), 12)`;

/** An output is taken down by its file's hash, or by its id if it had no file. */
export const OUTPUT_TAKEDOWN = firstTakedown(OUTPUT_ID, sql`file_hash`);

/** For a row of `matchups`. */
export const HAS_OUTPUT_DOWN = sql<boolean>`exists (
  select from outputs
  where outputs.season_id = matchups.season_id and outputs.prompt_id = matchups.prompt_id
    and competitor in (first, second) and ${OUTPUT_TAKEDOWN} is not null)`;

/** Until its season opens, an output follows its file, which a later import may manage to show. */
const FAILURE = sql<string | null>`coalesce(failure, case
  when opened_hash is null and unshowable is not null then format(${arenaFailure('%s')}, unshowable) end)`;

/** Transcripts are left out: an agent's can be long, and every download reads a row. */
const outputsWithFiles = (database: Database) =>
  database
    .selectFrom('outputs')
    .leftJoin('outputFiles', (join) =>
      join.onRef('hash', '=', 'fileHash').onRef('outputFiles.kind', '=', 'outputs.kind'),
    )
    .select(['seasonId', 'competitor', 'promptId', 'outputs.kind', 'blindId', 'fileHash'])
    .select(FAILURE.as('failure'))
    .select(['toolVersion', 'retry', 'reusedFrom', 'deviation', 'note'])
    .select(sql<boolean>`coalesce(json_typeof(generation) = 'object', false)`.as('hasTranscript'))
    .select(noteOf(OUTPUT_TAKEDOWN).as('takenDown'))
    .select(['bytes', 'extension'])
    .select(sql<Measures | null>`coalesce(opened_measures, measures)`.as('measures'))
    .select(sql<string[] | null>`coalesce(opened_slips, slips)`.as('slips'))
    .select(sql<string | null>`coalesce(opened_hash, copy_hash)`.as('copyHash'))
    .select(sql<number | null>`coalesce(opened_bytes, copy_bytes)`.as('copyBytes'));

export function outputsOf(database: Database, seasonId: string) {
  return outputsWithFiles(database)
    .where('seasonId', '=', seasonId)
    .orderBy(sql`competitor collate "C"`)
    .orderBy(sql`prompt_id collate "C"`)
    .execute();
}

export type StoredOutput = Awaited<ReturnType<typeof outputsOf>>[number];

export function outputsTakenDown(database: Database) {
  return outputsWithFiles(database).where(OUTPUT_TAKEDOWN, 'is not', null).execute();
}

export function outputByBlindId(database: Database, blindId: string) {
  return outputsWithFiles(database).where('blindId', '=', blindId).executeTakeFirst();
}

/** Null for an output that was made elsewhere, has been taken down, or does not exist. */
export async function transcriptOf(
  database: Database,
  { seasonId, competitor, promptId }: Pick<Output, 'seasonId' | 'competitor' | 'promptId'>,
): Promise<Transcript | null> {
  const row = await database
    .selectFrom('outputs')
    .select('generation')
    .where((where) => where.and({ seasonId, competitor, promptId }))
    .where(OUTPUT_TAKEDOWN, 'is', null)
    .executeTakeFirst();
  return row?.generation ?? null;
}

export async function withTranscript(database: Database, output: StoredOutput) {
  const generation = output.hasTranscript ? await transcriptOf(database, output) : null;
  return { ...output, generation };
}

/** Where real seasons that have begun hold any of these files. */
export function earlierUsesOf(database: Database, hashes: string[]) {
  return database
    .selectFrom('outputs')
    .innerJoin('seasons', 'seasons.id', 'seasonId')
    .select(['seasonId', 'competitor', 'promptId', 'fileHash'])
    .where('fileHash', '=', sql<string>`any(${hashes}::text[])`)
    .where('status', '<>', 'draft')
    .where('sample', '=', false)
    .execute();
}

/** A field that is left out is stored as null. */
export type NewOutput = Partial<Output> &
  Pick<Output, 'seasonId' | 'competitor' | 'promptId' | 'kind' | 'toolVersion'>;

/** Call this under `lockDraft`. An output takes the place of any that its slot holds. */
export async function saveOutputs(transaction: Transaction, outputs: NewOutput[]): Promise<void> {
  const rows = outputs.map((output) => ({
    ...output,
    blindId: randomHex(16),
    generation: JSON.stringify(output.generation ?? null),
  }));
  while (rows.length > 0) {
    await transaction
      .insertInto('outputs')
      .values(rows.splice(0, ROWS_PER_INSERT))
      .onConflict((conflict) =>
        conflict.columns(['seasonId', 'competitor', 'promptId']).doUpdateSet((row) => ({
          kind: row.ref('excluded.kind'),
          fileHash: row.ref('excluded.fileHash'),
          failure: row.ref('excluded.failure'),
          toolVersion: row.ref('excluded.toolVersion'),
          retry: row.ref('excluded.retry'),
          reusedFrom: row.ref('excluded.reusedFrom'),
          deviation: row.ref('excluded.deviation'),
          note: row.ref('excluded.note'),
          generation: sql`excluded.generation`,
        })),
      )
      .execute();
  }
}

export async function dropOutputs(transaction: Transaction, blindIds: string[]): Promise<void> {
  await transaction
    .deleteFrom('outputs')
    .where('blindId', '=', sql<string>`any(${blindIds}::text[])`)
    .execute();
}

export async function setOutputFile(database: Database, output: StoredOutput, file: OutputFile) {
  const row = database.updateTable('outputs').where('blindId', '=', output.blindId);
  await row.set({ fileHash: file.hash }).execute();
  await setCopies(database, output.seasonId, [file]);
}

/** Fixes what voters get of these files. Call it under `lockDraft`, as the season opens. */
export async function setCopies(database: Database, seasonId: string, files: OutputFile[]) {
  await sql`
    update outputs set failure = ${FAILURE}, opened_hash = "copyHash", opened_bytes = "copyBytes",
      opened_measures = measures, opened_slips = slips
    from json_to_recordset(${JSON.stringify(files)}::json) as files (
      hash text, "copyHash" text, "copyBytes" int, measures json, slips json, unshowable text)
    where season_id = ${seasonId} and file_hash = hash`.execute(database);
}
