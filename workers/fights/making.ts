// One attempt by one model at one output, for any contest. How often to try is the contest's rule.
import { fileForFight } from '../../server/fights/outputs.ts';
import { CallSeries, type ModelWork, type SeriesOptions } from '../../server/models/call-series.ts';
import { findModel } from '../../server/models/roster/store.ts';
import type { OutputFile } from '../../server/outputs/file-store.ts';
import type { OutputFiles } from '../../server/outputs/files.ts';
import type { Database } from '../../server/platform/database/database.ts';
import { Conversation } from '../../shared/fights/making/conversation.ts';
import { TOOLS } from '../../shared/fights/making/instructions.ts';
import { CUTS, ENDING_WORDS } from '../../shared/fights/making/limits.ts';
import type { BuildLimits, Ending } from '../../shared/fights/making/limits.ts';
import type { CallingWay } from '../../shared/models/roster.ts';
import { answerRequest, fileInAnswer, madeBy } from '../../shared/outputs/answers.ts';
import { arenaFailure, failureOf } from '../../shared/outputs/failures.ts';
import type { Kind } from '../../shared/outputs/kinds.ts';
import { buildFile, type Call } from '../../shared/outputs/voxels/build.ts';
import { Refusal } from '../../shared/platform/errors.ts';

export type MakingWork = ModelWork & { files: OutputFiles };

interface Order extends SeriesOptions {
  model: string;
  kind: Kind;
  prompt: string;
  limits: BuildLimits;
  builtBy: CallingWay;
  onTurn?: (progress: { stages: number; blocks: number }) => Promise<void>;
}

interface Failed {
  builtBy: CallingWay;
  ending?: Ending;
  failure: string;
}

interface Made {
  builtBy: CallingWay;
  ending: Ending;
  content: Uint8Array;
  /** Set for a kind that is made by calls. */
  calls?: Call[];
}

type Stored = Made & { file: OutputFile };
export type AttemptEnd = Made | Stored | Failed;

type Maker = (series: CallSeries, order: Order) => Promise<Made | Failed | undefined>;

function endOf({ bench: { scene, calls }, way: builtBy }: Conversation, ending: Ending) {
  if (scene.blocks > 0) return { builtBy, ending, calls, content: buildFile(calls) };
  return { builtBy, ending, failure: `${ENDING_WORDS[ending]}, with no blocks standing.` };
}

const byCalls: Maker = async (series, { model, prompt, limits, builtBy, onTurn }) => {
  let conversation = new Conversation(prompt, limits, builtBy);
  for (;;) {
    const { messages, bench, ending, way, turns } = conversation;
    await onTurn?.({ stages: bench.calls.length, blocks: bench.scene.blocks });
    if (ending) return endOf(conversation, ending);
    const tools = way === 'tools' ? { tools: TOOLS } : {};
    const request = { model, messages, ...tools, max_tokens: limits.outputTokens };
    const answer = await series.ask({ request, minutes: limits.minutes, isTurn: true });
    if (!answer) return undefined;
    if (answer.outcome === 'late') return endOf(conversation, 'time');

    if (answer.outcome === 'replied') conversation.take(answer.reply);
    else if (answer.kind === 'malformed') conversation.takeMalformed();
    else if (answer.kind === 'no-tools' && way === 'tools' && turns === 0) {
      conversation = new Conversation(prompt, limits, 'text');
    } else if (answer.kind === 'context' && bench.scene.blocks > 0) {
      return endOf(conversation, 'context');
    } else return { builtBy: way, failure: answer.failure };
  }
};

const inOneAnswer: Maker = async (series, { model, kind, prompt, limits }) => {
  const failed = (failure: string): Failed => ({ builtBy: 'text', failure });
  const request = { model, messages: answerRequest(kind, prompt), max_tokens: limits.outputTokens };
  const answer = await series.ask({ request, minutes: limits.minutes });
  if (answer?.outcome === 'late') return failed(`${ENDING_WORDS.time}.`);
  if (answer?.outcome !== 'replied') return answer && failed(answer.failure);
  const written = fileInAnswer(kind, answer.reply.content);
  if (!written) return failed(`Its answer held no ${kind}.`);
  const ending = answer.reply.finishReason === 'length' ? 'output-tokens' : 'finished';
  return { builtBy: 'text', ending, content: Buffer.from(written) };
};

/**
 * Takes an attempt to its end. Replies that are stored under its subject are not paid for again.
 * Undefined means that the attempt has to wait, or is no longer wanted.
 */
export async function makeOutput(work: ModelWork, order: Order) {
  const make = madeBy(order.kind) === 'calls' ? byCalls : inOneAnswer;
  return make(await CallSeries.open(work, order), order);
}

/** Stores an output, with the roster's and these models' names masked. A bad file fails its attempt. */
export async function storeOutput(
  work: MakingWork,
  kind: Kind,
  made: Made,
  models: string[] = [],
): Promise<Stored | Failed> {
  try {
    const stored = await work.files.store(kind, made.content);
    const file = await fileForFight(work, stored.file, models);
    if (file.unshowable) return { builtBy: made.builtBy, failure: arenaFailure(file.unshowable) };
    return { ...made, file };
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === 'unavailable') throw error;
    return { builtBy: made.builtBy, failure: failureOf(error, kind) };
  }
}

/**
 * How a model is asked for its calls, given its last attempt at the same output. One that only talked
 * falls back to text, since some servers accept tools and never show them to the model.
 */
export async function callingWay(
  database: Database,
  model: string,
  lastAttempt?: { ending?: Ending | null },
): Promise<CallingWay> {
  if (lastAttempt?.ending === 'no-tools') return 'text';
  return (await findModel(database, model))?.buildsBy ?? 'tools';
}

/** What voters are told of how an output was made, once they have picked. */
export const notesOn = ({ calls, builtBy, ending }: Made) => ({
  builtBy: calls && builtBy,
  cutShort: CUTS.find((cut) => cut === ending),
});
