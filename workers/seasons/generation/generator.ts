import { sumOrUnknown } from '../../../server/fights/figures.ts';
import { CallSeries } from '../../../server/models/call-series.ts';
import type { ModelCaller } from '../../../server/models/caller.ts';
import type { OutputFiles } from '../../../server/outputs/files.ts';
import { NOTHING_TO_DRAW } from '../../../server/outputs/limits.ts';
import type { Transaction } from '../../../server/platform/database/database.ts';
import { Jobs } from '../../../server/platform/jobs.ts';
import { Loop, type LoopOptions } from '../../../server/platform/loop.ts';
import type { Platform } from '../../../server/platform/platform.ts';
import { keyOf, lockOrders } from '../../../server/seasons/generation/service.ts';
import { dropSessions } from '../../../server/seasons/generation/sessions.ts';
import {
  SEASON_SUBJECT,
  someOpenGenerations,
  updateOpenGeneration,
  type Generation,
} from '../../../server/seasons/generation/store.ts';
import { saveOutputs } from '../../../server/seasons/output-store.ts';
import { readSeason } from '../../../server/seasons/season-store.ts';
import { failureOf } from '../../../shared/outputs/failures.ts';
import type { Kind } from '../../../shared/outputs/kinds.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import { shortened } from '../../../shared/platform/text.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import { ENDINGS, type Try } from '../../../shared/seasons/generation/protocol.ts';
import { kindOf } from '../../../shared/seasons/plan.ts';
import type { Recipe } from './recipe.ts';
import { Recipes } from './recipes.ts';

interface Outcome extends Pick<Try, 'fault'> {
  fileHash?: string;
}

/** Takes one prompt to one output or one recorded failure. */
class Generator {
  private readonly recipes: Recipes;

  constructor(
    private readonly platform: Platform,
    private readonly caller: ModelCaller,
    private readonly files: OutputFiles,
  ) {
    this.recipes = new Recipes(platform, files);
  }

  async run(id: string, signal: AbortSignal): Promise<void> {
    const { database } = this.platform;
    try {
      const generation = await updateOpenGeneration(database, id, { status: 'running' });
      if (generation) await this.generate(generation, signal);
    } catch (error) {
      // Anything else, such as a lost database, is tried again when the lease lapses.
      if (!(error instanceof Refusal) || signal.aborted) throw error;
      await updateOpenGeneration(database, id, { status: 'stopped', detail: error.message });
    }
  }

  private async generate(generation: Generation, signal: AbortSignal): Promise<void> {
    const { database } = this.platform;
    const kind = await database
      .transaction()
      .execute((transaction) => requireWanted(transaction, generation));
    const recipe = await this.recipes.for(kind, generation, signal);
    const tried = await this.tryOnce(generation, kind, recipe, signal);
    if (!tried)
      return void (await updateOpenGeneration(database, generation.id, { status: 'waiting' }));
    const { fileHash = null, ...latest } = tried;
    const tries = [...generation.tries, latest];

    if (latest.fault?.ground && tries.length === 1) {
      // The retry is a new, independent generation: the model is told nothing of the first.
      const change = { status: 'running', tries: JSON.stringify(tries) } as const;
      const again = await updateOpenGeneration(database, generation.id, change);
      return again && this.generate(again, signal);
    }

    const { id, seasonId, competitor, promptId, model } = generation;
    const failure = latest.fault?.cause ?? null;
    const retried = generation.tries[0]?.fault;
    const limited = latest.ending && latest.ending !== 'finished' && `${ENDINGS[latest.ending]}.`;
    const remarks = [retried && `It took its retry. ${retried.cause}`, limited].filter(Boolean);
    const detail = failure ?? (remarks.join(' ') || null);
    await database.transaction().execute(async (transaction) => {
      if ((await requireWanted(transaction, generation)) !== kind) throw noLongerWanted();
      const status = failure ? 'failed' : 'made';
      if (!(await updateOpenGeneration(transaction, id, { status, detail }))) return;
      await dropSessions(transaction, id);
      await saveOutputs(transaction, [
        {
          ...{ seasonId, competitor, promptId, kind, fileHash, failure },
          ...{ reusedFrom: null, deviation: null, note: null },
          toolVersion: [shortened(model, 80), ...recipe.tools].join(', '),
          retry: retried?.ground ?? null,
          generation: { model, messages: recipe.messages, tries },
        },
      ]);
    });
  }

  /** Undefined if it has to wait. */
  private async tryOnce(generation: Generation, kind: Kind, recipe: Recipe, signal: AbortSignal) {
    const { platform, caller } = this;
    const { id, model, tries } = generation;
    const series = await CallSeries.open(
      { platform, caller, signal },
      {
        subject: `${SEASON_SUBJECT}${id}:${tries.length + 1}`,
        afresh: true,
        mayCall: () => this.mayCall(id, model),
      },
    );
    const made = await recipe.make(series, generation);
    if (!made) return undefined;
    const { file, ...record } = made;
    const calls = await series.settle();
    // What a provider's own failures cost is the arena's loss, and says nothing of the model.
    const own = calls.filter(({ outcome }) => outcome === 'replied' || outcome === 'deadline');
    const outcome: Outcome = made.fault
      ? { fault: made.fault }
      : await this.keep(kind, recipe, file);
    return {
      ...record,
      provider: own.at(-1)?.provider ?? null,
      outputTokens: sumOrUnknown(own.map(({ outputTokens }) => outputTokens)),
      costUsd: sumOrUnknown(own.map(({ costUsd }) => costUsd)),
      ...outcome,
    };
  }

  private async mayCall(id: string, model: string): Promise<boolean> {
    const { spending } = this.caller;
    const obstacle = await spending.obstacle(model, { shortOfReserve: true });
    if (obstacle) throw new Refusal('unavailable', obstacle.message);
    if (!(await updateOpenGeneration(this.platform.database, id, { status: 'running' }))) {
      throw new Refusal('conflict', 'It is no longer wanted.');
    }
    return spending.mayCallBesideReserve(model);
  }

  private async keep(kind: Kind, { noun }: Recipe, file: Uint8Array): Promise<Outcome> {
    try {
      return { fault: null, fileHash: (await this.files.store(kind, file)).file.hash };
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === 'unavailable') throw error;
      if (error.message === NOTHING_TO_DRAW) {
        return { fault: { ground: 'empty', cause: `The ${noun} left nothing to draw.` } };
      }
      return { fault: { ground: null, cause: shortened(failureOf(error, 'output'), 500) } };
    }
  }
}

const noLongerWanted = () =>
  new Refusal('conflict', 'The draft changed, and no longer lacks this output.');

/** The draft may have been changed, filled by an import or opened since this was ordered. */
async function requireWanted(transaction: Transaction, generation: Generation): Promise<Kind> {
  const orders = await lockOrders(transaction, generation.seasonId);
  if (!orders.some((order) => keyOf(order) === keyOf(generation))) throw noLongerWanted();
  return kindOf((await readSeason(transaction, generation.seasonId)).plan);
}

/** Most of a generation is spent waiting for the model. */
const AT_ONCE = 4;

export function startGenerators(platform: Platform, caller: ModelCaller, files: OutputFiles): Loop {
  const jobs = new Jobs(platform, AT_ONCE);
  const generator = new Generator(platform, caller, files);
  const options: LoopOptions = {
    name: 'generations',
    everyMs: 2 * SECOND,
    topics: ['generations'],
    sleeps: true,
  };
  return new Loop(platform, options, async (alarm) => {
    const open = await someOpenGenerations(platform.database, 2 * AT_ONCE);
    if (open.length === 0) return;
    alarm.stayAwake();
    if (await caller.spending.reserve.isBusy()) return;
    for (const id of open) {
      jobs.offer(`generation:${id}`, async (signal) => {
        await generator.run(id, signal);
        platform.changes.announce('generations');
      });
    }
  });
}
