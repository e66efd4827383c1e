import { once } from 'node:events';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Refusal } from '../../../shared/platform/errors.ts';
import { readLocalAccess } from '../../platform/admin-token.ts';
import { systemClock } from '../../platform/clock.ts';
import { withPatientDatabase } from '../../platform/database/database.ts';
import { embeddedState } from '../../platform/database/embedded.ts';
import { renameForGood } from '../../platform/durable.ts';
import { randomHex } from '../../platform/ids.ts';
import { createLog } from '../../platform/log.ts';
import type { Settings } from '../../platform/settings.ts';
import { checkBackup, type Summary } from './format.ts';
import { BACKUP_PATH } from './routes.ts';
import { inOneTransaction } from './snapshot.ts';
import { writeBackup } from './write.ts';

async function askRunningServer(settings: Settings, destination: Writable): Promise<void> {
  const access = readLocalAccess(settings);
  const headers = { Authorization: `Bearer ${access?.token}` };
  const response = access && (await fetch(access.url + BACKUP_PATH, { headers }).catch(() => null));
  if (response?.ok && response.body) return pipeline(response.body, destination);
  const outcome = response ? `answered with status ${response.status}` : 'does not answer';
  throw new Refusal('unavailable', `The process that is using DATA_DIR ${outcome}. Try again.`);
}

/** Backs up whichever database the settings name, whether or not the arena is running. */
export async function sendBackup(settings: Settings, destination: Writable): Promise<void> {
  const embedded = settings.DATABASE_URL ? undefined : embeddedState(settings.DATA_DIR);
  if (embedded === 'absent') {
    const advice = "Run this in the server's folder, or set DATA_DIR or DATABASE_URL.";
    throw new Refusal('not-found', `There is no arena in ${settings.DATA_DIR}. ${advice}`);
  }
  try {
    if (embedded === 'in use') return await askRunningServer(settings, destination);
    await withPatientDatabase(settings, createLog(settings), (database) =>
      writeBackup({ settings, database, clock: systemClock }, destination, inOneTransaction),
    );
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal('unavailable', `The backup failed: ${(error as Error).message}.`);
  }
}

/** The file gets its name only after it has been read back whole. */
export async function saveBackup(settings: Settings, file: string): Promise<Summary> {
  if (existsSync(file)) throw new Refusal('conflict', `${file} exists. Choose another name.`);
  const partial = `${file}.${randomHex(4)}.partial`;
  const destination = createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true });
  await once(destination, 'open');
  try {
    await sendBackup(settings, destination);
    const summary = await checkBackup(createReadStream(partial));
    await renameForGood(partial, file);
    return summary;
  } finally {
    destination.destroy();
    await rm(partial, { force: true });
  }
}
