import { ANSWERS } from '../../../shared/outputs/answers.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import type { GenerationProgress } from '../../../shared/seasons/generation/protocol.ts';
import type { Path } from '../../../shared/seasons/paths.ts';
import { kindOf, slotOf } from '../../../shared/seasons/plan.ts';
import { modelSpellings } from '../../models/roster/store.ts';
import type { Spending } from '../../models/spending.ts';
import type { Database, Transaction } from '../../platform/database/database.ts';
import { newId } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import { outputsOf, transcriptOf } from '../output-store.ts';
import { lockDraft, readSeason, seasonState } from '../season-store.ts';
import { generationsOf, replaceGenerations, stopGenerations, type Order } from './store.ts';

const GENERATED_PATHS: (Path | null)[] = ['three-js', 'blender-agent', 'blender-python'];

/** Equal for two orders exactly if an output made for one will do for the other. */
export const keyOf = (order: Order) =>
  JSON.stringify([slotOf(order), order.model, order.prompt, order.path]);

/** Locks a draft, and gives what it lacks that can be generated. */
export async function lockOrders(transaction: Transaction, seasonId: string): Promise<Order[]> {
  const { plan } = await lockDraft(transaction, seasonId);
  const isGlb = kindOf(plan) === 'glb';
  const spell = await modelSpellings(transaction);
  const all = plan.competitors.flatMap(({ id: competitor, path = null, model }) =>
    (isGlb ? GENERATED_PATHS.includes(path) : kindOf(plan) in ANSWERS) && model
      ? plan.promptSet.prompts.map(({ id, text }) => ({
          competitor,
          promptId: id,
          model: spell(model),
          prompt: text,
          path: isGlb ? path : null,
        }))
      : [],
  );
  if (all.length === 0) {
    const needs = isGlb
      ? `a competitor with a "model", and a "path" of ${GENERATED_PATHS.join(', ')}`
      : `a competitor with a "model", and a "kind" of ${Object.keys(ANSWERS).join(', ')}`;
    throw new Refusal(
      'conflict',
      `Season ${seasonId} has nothing to generate: that needs ${needs}.`,
    );
  }
  const filled = new Set((await outputsOf(transaction, seasonId)).map(slotOf));
  return all.filter((order) => !filled.has(slotOf(order)));
}

export async function progressOf(
  database: Database,
  seasonId: string,
): Promise<GenerationProgress> {
  await readSeason(database, seasonId);
  const generations = await generationsOf(database, seasonId);
  return {
    outputs: generations.map(({ competitor, promptId, status, detail }) => ({
      competitor,
      promptId,
      status,
      detail,
    })),
  };
}

/** Unfinished work keeps its id, and with it its tries and the replies already paid for. */
export async function startGenerating(platform: Platform, spending: Spending, seasonId: string) {
  const { database, changes } = platform;
  // Apart from the change below, since a provider may have to be asked for its prices.
  const lacking = await database.transaction().execute((each) => lockOrders(each, seasonId));
  await spending.requirePrices(lacking.map(({ model }) => model));
  await database.transaction().execute(async (transaction) => {
    const orders = await lockOrders(transaction, seasonId);
    const unfinished = new Map(
      (await generationsOf(transaction, seasonId))
        .filter(({ status }) => status !== 'made' && status !== 'failed')
        .map((generation) => [keyOf(generation), generation.id]),
    );
    const resumed = orders.flatMap((order) => unfinished.get(keyOf(order)) ?? []);
    const added = orders
      .filter((order) => !unfinished.has(keyOf(order)))
      .map((order) => ({ ...order, id: newId('g') }));
    await replaceGenerations(transaction, seasonId, resumed, added);
  });
  changes.announce('generations');
  return progressOf(database, seasonId);
}

/** A script shows what it draws, so none is given out while votes are taken. */
export async function publishedTranscript(
  database: Database,
  slot: Parameters<typeof transcriptOf>[1],
) {
  const isClosed = (await seasonState(database, slot.seasonId))?.status === 'closed';
  const transcript = isClosed && (await transcriptOf(database, slot));
  if (transcript) return transcript;
  throw new Refusal(
    'not-found',
    'There is no such transcript. They are published when a season closes.',
  );
}

export async function stopGenerating(database: Database, seasonId: string) {
  await stopGenerations(database, seasonId, 'An operator stopped it.');
  return progressOf(database, seasonId);
}
