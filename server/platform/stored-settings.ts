// The settings that were saved in the console, and how every process comes to run by them.
import { isDeepStrictEqual } from 'node:util';
import {
  CHANGEABLE_SETTINGS,
  isSecretSetting,
  type Changeable,
  type SettingChanges,
  type SettingTexts,
} from '../../shared/platform/changeable.ts';
import { Refusal } from '../../shared/platform/errors.ts';
import { SECOND } from '../../shared/platform/time.ts';
import { readValue, writeValue } from './arena-values.ts';
import type { Database } from './database/database.ts';
import { randomHex } from './ids.ts';
import { Loop } from './loop.ts';
import type { Platform } from './platform.ts';
import { refusalOf, type Settings } from './settings.ts';

declare module './database/database.ts' {
  interface Tables {
    settings: { name: Changeable; value: string };
    secretSettings: { name: Changeable; value: string };
  }
}

declare module './changes.ts' {
  interface Topics {
    /** An admin has saved settings, which this process may not have read yet. */
    'stored-settings': true;
    /** This process's `platform.settings` has new values. */
    settings: true;
  }
}

/** Each save changes this value, so that a look for news need not fetch the logo. */
const REVISION = 'settings-revision';

async function readStored(database: Database): Promise<SettingTexts> {
  const rows = await database
    .selectFrom('settings')
    .selectAll()
    .unionAll(database.selectFrom('secretSettings').selectAll())
    .execute();
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]));
}

/** A value as the environment would give it. */
export function settingText(values: Pick<Settings, Changeable>, name: Changeable) {
  const value = values[name];
  if (Array.isArray(value)) return value.join(name === 'HOUSE_PROMPTS' ? '\n' : ',');
  return value?.toString();
}

/** Changes `settings` in place. Returns what is wrong with the texts that it passed over. */
export function applySettingTexts(settings: Settings, texts: SettingTexts): string[] {
  const { values, problems } = settings.withStored(texts);
  for (const name of CHANGEABLE_SETTINGS) Object.assign(settings, { [name]: values[name] });
  return problems.map(({ text }) => text);
}

export const applyStoredSettings = async (settings: Settings, database: Database) =>
  applySettingTexts(settings, await readStored(database));

/** Keeps `platform.settings` up to date, and saves changes for every process. */
export class StoredSettings {
  /** A stored value can clash with a later environment. Only a running console can correct it. */
  problems: string[] = [];
  private revision: string | undefined;
  private readonly loop: Loop;

  static async open(platform: Platform): Promise<StoredSettings> {
    const stored = new StoredSettings(platform);
    // Outside the loop, so that a failure stops the start.
    await stored.catchUp();
    return stored;
  }

  private constructor(private readonly platform: Platform) {
    const options = { name: 'settings', everyMs: 5 * SECOND, topics: ['stored-settings'] } as const;
    this.loop = new Loop(platform, { ...options, sleeps: true }, () => this.catchUp());
  }

  refresh(): Promise<void> {
    return this.loop.run();
  }

  /** Saves all of the changes or none, and leaves every other setting as it is. */
  async save(changes: SettingChanges): Promise<void> {
    const { settings, database } = this.platform;
    const names = CHANGEABLE_SETTINGS.filter((name) => name in changes);
    const fixed = names.find((name) => settings.isFixed(name));
    if (fixed) {
      throw new Refusal('conflict', `${fixed} is set in the server's environment, which wins.`);
    }
    await database.transaction().execute(async (transaction) => {
      // This row's lock makes saves take turns, so that each is checked against the last.
      await writeValue(transaction, REVISION, randomHex(8));
      const texts = await readStored(transaction);
      for (const name of names) texts[name] = changes[name]?.trim() || undefined;
      const { values, problems } = settings.withStored(texts);
      const caused = problems.filter((problem) => problem.names.some((name) => name in changes));
      if (caused.length > 0) throw refusalOf(caused);
      for (const name of names) {
        const table = isSecretSetting(name) ? 'secretSettings' : 'settings';
        await transaction.deleteFrom(table).where('name', '=', name).execute();
        const value = texts[name] && settingText(values, name);
        if (value) await transaction.insertInto(table).values({ name, value }).execute();
      }
    });
    this.platform.changes.announce('stored-settings');
    await this.refresh();
  }

  private async catchUp(): Promise<void> {
    const { settings, database, changes, log } = this.platform;
    const revision = (await readValue(database, REVISION)) ?? '';
    if (revision === this.revision) return;
    this.problems = await applyStoredSettings(settings, database);
    for (const problem of this.problems) log.warn(`A saved setting is passed over: ${problem}.`);
    this.revision = revision;
    changes.announceHere('settings');
    // A loop may have looked since the save, and gone to sleep by the old values.
    changes.announceHere('anything');
  }
}

/** Does `work` after each change to one of these settings, and tries again if it fails. */
export function afterChangeOf(platform: Platform, names: Changeable[], work: () => unknown): Loop {
  const read = () => names.map((name) => platform.settings[name]);
  let followed = read();
  const options = { name: names.join(' and '), everyMs: 5 * SECOND, topics: ['settings'] } as const;
  return new Loop(platform, options, async () => {
    const latest = read();
    if (isDeepStrictEqual(latest, followed)) return;
    await work();
    followed = latest;
  });
}
