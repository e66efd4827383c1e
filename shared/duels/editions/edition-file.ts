// An edition as a person writes it, for the command and the console. In it, and in a show's file,
// a build may name a file in place of listing its calls.
import { z } from 'zod';
import { lackBeside } from '../../outputs/beside.ts';
import { DEFAULT_KIND, kindOfFile, KINDS } from '../../outputs/kinds.ts';
import type { CheckedFile } from '../../outputs/protocol.ts';
import { buildFileSchema } from '../../outputs/voxels/build.ts';
import { Refusal } from '../../platform/errors.ts';
import { parseJsonFile } from '../../platform/text-files.ts';
import { plainLine } from '../../platform/text.ts';
import { asIsoTime } from '../../platform/written-time.ts';

/** Only what names a file is read here. The server checks the other fields. */
export const writtenFightSchema = z.looseObject({
  builds: z.array(z.looseObject({ file: z.string().optional() })),
});
export type WrittenFight = Partial<z.infer<typeof writtenFightSchema>>;

// Strict, or a misspelt `revealAt` would mean now.
export const editionFileSchema = z.strictObject({
  revealAt: z.string().optional(),
  fights: z.array(writtenFightSchema),
});

/** The server takes a past time for now. */
export const revealTimeOf = (written = 'now') =>
  written === 'now' ? new Date(0).toISOString() : asIsoTime(written);

interface Carrier {
  /** The file that a build names, and what to call it in a message. */
  read(name: string): Promise<{ file: string; bytes: Uint8Array }>;
  /** Posts to an admin route. */
  send(path: string, bytes: Uint8Array): Promise<CheckedFile>;
  warn(warning: string): void;
}

/** Names the file in whatever the server says of it. */
async function sendFile(carrier: Carrier, path: string, name: string): Promise<CheckedFile> {
  const { file, bytes } = await carrier.read(name);
  return carrier.send(path, bytes).catch((error: Error) => {
    throw new Refusal('invalid', plainLine(`${file}: ${error.message.replace(/^This file /, '')}`));
  });
}

/** Puts each named file's calls, or its hash once it is uploaded, into its build. */
export async function attachNamedFiles(
  carrier: Carrier,
  fights: WrittenFight[],
  noun: 'Fight' | 'Round',
): Promise<void> {
  const uploads: [kind: string, name: string][] = [];
  for (const [slot, fight] of fights.entries()) {
    const { builds = [] } = fight;
    const kinds = new Set(builds.map((build) => kindOfFile(build.file ?? '') ?? DEFAULT_KIND));
    const [kind = DEFAULT_KIND] = kinds;
    if (kinds.size > 1)
      throw new Refusal('invalid', `${noun} ${slot + 1} mixes ${[...kinds].join(' with ')}.`);
    for (const build of builds) {
      if (build.file === undefined) continue;
      if (KINDS[kind].hasCalls) {
        const { file, bytes } = await carrier.read(build.file);
        const { prompt, calls } = parseJsonFile(file, bytes, buildFileSchema);
        build.calls = calls;
        fight.prompt ??= prompt;
        continue;
      }
      const checked = await sendFile(carrier, `/outputs/${kind}/check`, build.file);
      const exists = (name: string) => carrier.read(name).then(Boolean, () => false);
      const lack = await lackBeside(build.file, checked, exists);
      if (lack) throw new Refusal('invalid', plainLine(`${build.file}: ${lack}`));
      for (const warning of checked.warnings) carrier.warn(plainLine(`${build.file} ${warning}.`));
      [fight.kind, build.sha256] = [kind, checked.sha256];
      uploads.push([kind, build.file]);
    }
  }
  // No file is stored until all of them have passed their checks.
  for (const [kind, name] of uploads) await sendFile(carrier, `/outputs/${kind}`, name);
}
