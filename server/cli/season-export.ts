import { createWriteStream } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Refusal } from '../../shared/platform/errors.ts';
import { validate } from '../../shared/platform/validate.ts';
import { MANIFEST_FILE, type Entry } from '../../shared/seasons/manifest.ts';
import { slotOf } from '../../shared/seasons/plan.ts';
import { seasonContentsSchema, type OutputView } from '../../shared/seasons/protocol.ts';
import { bytesOf, RemoteArena } from '../open-data/verify/remote.ts';
import type { AdminClient } from './admin-client.ts';
import { endSteps, showStep } from './output.ts';

const entryOf = (output: OutputView): Entry => ({
  competitor: output.competitor,
  prompt: output.promptId,
  toolVersion: output.toolVersion,
  // A file that this arena could not show is exported, for the next one to try.
  failure: output.original ? undefined : (output.failure ?? undefined),
  reusedFrom: output.reusedFrom ?? undefined,
  retry: output.retry ?? undefined,
  deviation: output.deviation ?? undefined,
  note: output.note ?? undefined,
});

export async function exportSeason(client: AdminClient, id: string, folder: string) {
  const answer = await client.send('GET', `/seasons/${encodeURIComponent(id)}`);
  // The answer is checked, since its ids become paths on this machine.
  const { plan, status, outputs } = validate(seasonContentsSchema, answer);
  await mkdir(folder, { recursive: true });
  if ((await readdir(folder)).length > 0) {
    throw new Refusal('conflict', `${folder} is not empty. Export to a new folder.`);
  }

  const downloads = outputs.flatMap(({ url, ...output }) =>
    url ? { name: `${slotOf(output)}${extname(url)}`, url } : [],
  );
  if (status !== 'draft') {
    downloads.push(
      { name: 'votes.csv', url: `/data/seasons/${plan.id}/votes.csv` },
      { name: 'standings.json', url: `/api/v1/seasons/${plan.id}/standings` },
    );
  }
  const arena = new RemoteArena(client.url);
  try {
    for (const [index, { name, url }] of downloads.entries()) {
      showStep('Saving', index + 1, downloads.length, name);
      const file = join(folder, name);
      await mkdir(dirname(file), { recursive: true });
      await pipeline(bytesOf(await arena.get(url)), createWriteStream(file));
    }
  } finally {
    endSteps();
  }
  // Last, so that an export which was cut short cannot be imported as if it were whole.
  const manifest = { ...plan, outputs: outputs.map(entryOf) };
  await writeFile(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
  return { folder, files: downloads.length + 1 };
}
