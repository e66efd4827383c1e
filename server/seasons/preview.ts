// A draft's outputs as voters will get them, for an admin to look at before the season opens.
import { z } from 'zod';
import { arenaFailure } from '../../shared/outputs/failures.ts';
import { Refusal } from '../../shared/platform/errors.ts';
import { idSchema } from '../../shared/platform/validate.ts';
import { slotOf, slugSchema } from '../../shared/seasons/plan.ts';
import type { OutputFiles } from '../outputs/files.ts';
import { sendOutput } from '../outputs/routes.ts';
import type { Database } from '../platform/database/database.ts';
import { route, type Route } from '../platform/http/route.ts';
import type { SeasonFiles } from './files.ts';
import { outputByBlindId } from './output-store.ts';
import { readSeason, requireDraft } from './season-store.ts';

const params = z.object({ id: idSchema, competitor: slugSchema, promptId: slugSchema });

/** Made by the same step as at the opening, so the two cannot differ. */
async function copyOf(
  database: Database,
  files: SeasonFiles,
  { id, ...slot }: z.output<typeof params>,
): Promise<string> {
  const { plan } = requireDraft(await readSeason(database, id), 'be previewed');
  const row = await database
    .selectFrom('outputs')
    .select('blindId')
    .where((where) => where.and({ seasonId: id, ...slot }))
    .executeTakeFirst();
  const output = row && (await outputByBlindId(database, row.blindId));
  const refuse = (cause: string) => new Refusal('not-found', `${slotOf(slot)}: ${cause}`);
  if (output?.failure) throw refuse(output.failure);
  if (output && output.takenDown !== null) throw refuse('It has been taken down.');
  const [file] = await files.masked(plan, output ? [output] : []);
  if (!file) throw refuse('The draft has no such output.');
  if (file.unshowable) throw refuse(arenaFailure(file.unshowable));
  return file.copyHash;
}

export const previewRoute = (database: Database, season: SeasonFiles, files: OutputFiles): Route =>
  route({
    method: 'get',
    path: '/api/v1/admin/seasons/{id}/preview/{competitor}/{promptId}',
    summary: "A draft's output as voters will get it, with the season's names masked",
    access: 'admin',
    params,
    async handle({ params, response }) {
      const copy = await files.byHash(await copyOf(database, season, params));
      await sendOutput(response, copy, 'private, no-store');
    },
  });
