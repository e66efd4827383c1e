import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { SIDES } from '../../../shared/ballots/choices.ts';
import {
  fightFileName,
  fightFileSchema,
  type OpenedFight,
  type PublishedFight,
} from '../../../shared/duels/bundles/duel-files.ts';
import { commitmentOf, fileDigest } from '../../../shared/fights/commitment.ts';
import { KINDS } from '../../../shared/outputs/kinds.ts';
import { notedSchema, redactedName } from '../../../shared/open-data/redaction.ts';
import { HIDDEN_CAPTION } from '../../../shared/outputs/masking.ts';
import { replayBuild } from '../../../shared/outputs/voxels/build.ts';
import { operationSchema } from '../../../shared/outputs/voxels/operations.ts';
import { Scene } from '../../../shared/outputs/voxels/scene.ts';
import { checkCommitment } from '../../fights/verify.ts';
import type { Audit } from '../../open-data/verify/audit.ts';
import type { Bundle } from '../../open-data/verify/chain.ts';
import type { RemoteArena } from '../../open-data/verify/remote.ts';
import { checkServedFiles } from '../../open-data/verify/served-files.ts';

const SHORTCUTS = {
  scene: new Scene(z.compile(operationSchema)),
  hash: (listing: Uint8Array) => createHash('sha256').update(listing).digest('hex'),
  withStages: false,
};

const opens = (fight: OpenedFight) => commitmentOf({ ...fight, fightId: fight.id });

const identityOf = (fight: OpenedFight) => [
  fight.promptId,
  fight.kind,
  fight.commitment,
  opens(fight),
];

export const lacksFile = (bundle: Bundle, { id, pulled }: PublishedFight) =>
  pulled !== null || bundle.withheld.includes(fightFileName(id));

/** Holds a fight's names to its commitment, and its builds to the hashes committed to. */
export async function checkFight(bundle: Bundle, fight: PublishedFight, audit: Audit) {
  const { id } = fight;
  checkCommitment(audit, { label: bundle.label, name: `fight ${id}` }, { ...fight, fightId: id });

  const name = fightFileName(id);
  if (!lacksFile(bundle, fight)) {
    const file = await bundle.json(name, fightFileSchema);
    return checkBuilds(file, fight, { label: bundle.label, name }, audit);
  }
  const copy = bundle.redacted.includes(name)
    ? await bundle.json(redactedName(name), notedSchema)
    : {};
  const note = fight.pulled ?? copy.takenDown?.[id];
  const why = note === undefined ? 'pulled or had a caption hidden' : `pulled ("${note}")`;
  audit.notes.push(`${bundle.label}: fight ${id} was ${why}, so its file here was not replayed.`);
}

/**
 * A bundle cannot change, so hiding a caption withholds the file that has it. The arena must then
 * serve that fight without the caption. False if it does not.
 */
export async function checkServedInstead(arena: RemoteArena, fight: OpenedFight, audit: Audit) {
  const name = `/data/fights/${fight.id}.json`;
  const file = await arena.json(name, fightFileSchema).catch(() => undefined);
  const calls = SIDES.flatMap((side) => file?.builds[side].calls ?? []);
  if (!file || !calls.some(({ caption }) => caption === HIDDEN_CAPTION)) return false;
  await checkBuilds(file, fight, { label: 'the arena', name }, audit);
  return true;
}

async function checkBuilds(
  file: z.output<typeof fightFileSchema>,
  fight: OpenedFight,
  { label, name }: { label: string; name: string },
  audit: Audit,
) {
  if (!isDeepStrictEqual(identityOf(file), identityOf(fight))) {
    const message = `${name} and edition.json disagree on the fight's names, builds or prompt`;
    audit.fault('commitment', label, message);
  }
  for (const side of SIDES) {
    const { calls, replayHash, blocks, model, original, copy } = file.builds[side];
    const fault = (message: string) => audit.fault('build', label, `${name}: ${message}`);
    if (!KINDS[file.kind].hasCalls) {
      if (fileDigest(file.kind, original?.sha256 ?? '', copy?.sha256 ?? '') !== replayHash) {
        fault(`the files of ${model} are not the ones that were committed to`);
      }
      await checkServedFiles(audit, label, `${model} in fight ${fight.id}`, { original, copy });
    } else {
      const replayed = replayBuild(calls, SHORTCUTS);
      if (replayed.sha256 === replayHash && replayed.blocks === blocks) continue;
      fault(`replaying ${model} does not give the build that is stated`);
    }
  }
}
