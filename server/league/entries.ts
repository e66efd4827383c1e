import type { z } from 'zod';
import type { generationSchema, importSchema, League } from '../../shared/league/protocol.ts';
import { SETTING_NAMES, settleSetting } from '../../shared/league/settings.ts';
import { dayOf } from '../../shared/platform/days.ts';
import { Refusal } from '../../shared/platform/errors.ts';
import { firstSpellings } from '../../shared/platform/names.ts';
import type { ModelCaller } from '../models/caller.ts';
import { modelSpellings } from '../models/roster/store.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/platform.ts';
import { lookUpModels } from './catalogue.ts';
import {
  dropPending,
  entriesOf,
  insertAttempts,
  modelsOf,
  sourcesOf,
  type NewAttempt,
} from './store/attempts.ts';
import { changeLeague } from './store/leagues.ts';
import { poolKey } from './store/pools.ts';

/** How programs get into a league. Asking twice for the same thing adds nothing. */
export class Entries {
  constructor(
    private readonly platform: Platform,
    private readonly caller: ModelCaller,
  ) {}

  /** Tops each model, game and setting up to `repeats` attempts. Faults are tried again. */
  async generate(league: League, order: z.output<typeof generationSchema>) {
    const { database, clock, settings, changes } = this.platform;
    const pools = [...new Set(order.games ?? league.games)].map((game) => poolKey(league, game));
    const ids = order.models.map(await modelSpellings(database));
    const inLeague = firstSpellings(await modelsOf(database, league.id));
    for (const model of ids) {
      // A provider knows a model by one spelling, so it cannot be called by the league's.
      const entered = inLeague(model);
      if (entered !== model) {
        const advice = `Put it on the roster with --as "${entered}", and ask for it by that name.`;
        throw new Refusal('conflict', `${model} is in this league as ${entered}. ${advice}`);
      }
      const obstacle = await this.caller.spending.obstacle(model);
      if (obstacle?.kind === 'no-key') throw new Refusal('conflict', obstacle.message);
    }
    const day = dayOf(clock.now(), settings.TIME_ZONE);
    const models = await lookUpModels(this.platform, ids, day);
    await this.caller.spending.requirePrices(ids);

    const ordered = await changeLeague(database, league, async (transaction) => {
      const attempts: NewAttempt[] = [];
      for (const { model, listing, named } of models) {
        const known = await entriesOf(transaction, league.id, model);
        const settled = order.settings.map((name) => settleSetting(named[name], known));
        for (const [setting, { effort }] of new Map(settled.map((each) => [each.setting, each]))) {
          const counted = known.filter(
            (entry) => entry.setting === setting && entry.outcome !== 'infrastructure',
          );
          const row = {
            model,
            setting,
            effort,
            origin: 'generated',
            listing: JSON.stringify(listing),
          } as const;
          for (const pool of pools) {
            const wanted = order.repeats - counted.filter(({ game }) => game === pool.game).length;
            for (let made = 0; made < wanted; made++)
              attempts.push({ id: newId('p'), ...pool, ...row });
          }
        }
      }
      await insertAttempts(transaction, attempts);
      return attempts.map(({ id }) => id);
    });
    changes.announce('league-work');
    return { ordered };
  }

  /** The program is checked like any other, but cannot be repaired. */
  async import(league: League, entry: z.output<typeof importSchema>) {
    const { database, changes } = this.platform;
    const { game, source, costUsd } = entry;
    const pool = poolKey(league, game);
    const answer = await changeLeague(database, league, async (transaction) => {
      const spell = await modelSpellings(transaction, await modelsOf(transaction, league.id));
      const model = spell(entry.model);
      const known = await entriesOf(transaction, league.id, model);
      const named = settleSetting({ setting: entry.setting, effort: entry.effort ?? null }, known);
      if (entry.effort && named.effort !== entry.effort) {
        const row = `${model} at ${SETTING_NAMES[named.setting]}`;
        const has = named.effort === null ? 'no named effort' : `the effort ${named.effort}`;
        throw new Refusal('conflict', `${row} has ${has} in this league, not ${entry.effort}.`);
      }
      const alike = known.filter(
        (each) =>
          each.game === game && each.setting === named.setting && each.outcome !== 'infrastructure',
      );
      const stored = await sourcesOf(
        transaction,
        alike.map(({ id }) => id),
      );
      const same = stored.find((each) => each.source === source);
      if (same) return { id: same.id, added: false };

      const id = newId('p');
      const cost =
        costUsd === undefined
          ? null
          : JSON.stringify({ usd: costUsd, basis: 'estimate', pricesOf: null });
      await insertAttempts(transaction, [
        { id, ...pool, model, ...named, origin: 'imported', source, cost },
      ]);
      return { id, added: true };
    });
    changes.announce('league-work');
    return answer;
  }

  /** Drops the attempts that have not ended. A call in flight is still paid for. */
  async cancel(league: League) {
    const { database } = this.platform;
    const cancelled = await changeLeague(database, league, (transaction) =>
      dropPending(transaction, league.id),
    );
    return { cancelled };
  }
}
