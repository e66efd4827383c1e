import type { BoardPrompt, PromptAnswer } from '../../../shared/duels/prompts/protocol.ts';
import { mergeKey, promptProblem } from '../../../shared/audience/prompt-rules.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import { plainLine } from '../../../shared/platform/text.ts';
import type { VoterKeys } from '../../ballots/voter-keys.ts';
import type { Transaction } from '../../platform/database/database.ts';
import { quietly } from '../../platform/database/writes.ts';
import type { Platform } from '../../platform/platform.ts';
import { RateLimit } from '../../platform/rate-limit.ts';
import type { Visitor } from '../../platform/visitor.ts';
import { holdingRule } from './holding.ts';
import { absorbTwin, lockBoard } from './merging.ts';
import {
  addOrFindPrompt,
  addVote,
  isBlocked,
  judgePrompt,
  lockOpenPrompt,
  pinPrompt,
  publicWordings,
  shownPrompt,
  type StoredPrompt,
  topPrompts,
  undoRefusal,
  unpinPrompt,
  waitingPrompt,
} from './store.ts';

type Backed = { outcome: PromptAnswer['outcome']; prompt: StoredPrompt };

const gone = () => new Refusal('not-found', 'That prompt is no longer on the board.');

function checkedText(rawText: string): string {
  const text = plainLine(rawText);
  const problem = promptProblem(text);
  if (problem) throw new Refusal('invalid', problem);
  return text;
}

export class PromptService {
  private readonly submitLimit: RateLimit;
  private readonly upvoteLimit: RateLimit;

  constructor(
    private readonly platform: Platform,
    private readonly voterKeys: VoterKeys,
  ) {
    this.submitLimit = new RateLimit('prompts', platform.settings.PROMPTS_PER_MINUTE);
    this.upvoteLimit = new RateLimit('upvotes', platform.settings.UPVOTES_PER_MINUTE);
  }

  /** Submitting a prompt also backs it, or the one that it merges with. */
  async submit(rawText: string, visitor: Visitor, device?: string): Promise<PromptAnswer> {
    await this.submitLimit.spend(visitor);
    const text = checkedText(rawText);
    const reasonToHold = await holdingRule(this.platform);
    const reason = reasonToHold({ text, approved: false });
    const review = reason ? ({ status: 'held', reason } as const) : ({ status: 'open' } as const);

    return this.back(visitor, device, async (transaction) => {
      const createdAt = new Date(this.platform.clock.now());
      const candidate = { text, mergeKey: mergeKey(text), createdAt, ...review };
      const { added, status, ...prompt } = await addOrFindPrompt(transaction, candidate);
      if (status === 'refused')
        throw new Refusal('invalid', 'A moderator has refused this prompt.');
      // Someone else's held wording stays unseen, also by whoever merges with it.
      if (status === 'held' || reasonToHold(prompt))
        return { outcome: 'held', prompt: { ...prompt, text } };
      return { outcome: added ? 'added' : 'merged', prompt };
    });
  }

  async upvote(id: string, visitor: Visitor, device?: string): Promise<PromptAnswer> {
    await this.upvoteLimit.spend(visitor);
    return this.back(visitor, device, async (transaction) => {
      const prompt = await lockOpenPrompt(transaction, id);
      if (!prompt) throw gone();
      return { outcome: 'upvoted', prompt };
    });
  }

  async rule(id: string, ruling: { approved: boolean; from?: 'held' }): Promise<BoardPrompt> {
    const { database, clock, changes } = this.platform;
    const prompt = await judgePrompt(database, id, ruling, clock.now());
    if (!prompt && ruling.from) throw new Refusal('conflict', 'This prompt is no longer held.');
    if (!prompt) throw new Refusal('not-found', 'There is no such prompt, or it has been used.');
    changes.announce('prompts');
    return shownPrompt(prompt);
  }

  /** The prompt `into` keeps its wording, and gains the other's votes and later suggestions. */
  async merge(id: string, into: string): Promise<BoardPrompt> {
    const { database, changes } = this.platform;
    if (id === into) throw new Refusal('invalid', 'A prompt cannot be merged into itself.');
    const merged = await database.transaction().execute(async (transaction) => {
      await lockBoard(transaction);
      const prompt = await waitingPrompt(transaction, id);
      const survivor = await waitingPrompt(transaction, into);
      if (!prompt || prompt.status === 'refused' || survivor?.status !== 'open')
        throw new Refusal('conflict', 'One of these prompts is no longer on the board.');
      if (prompt.pinned)
        throw new Refusal('conflict', 'This prompt is pinned. Merge the other one into it.');
      return { ...survivor, ...(await absorbTwin(transaction, into, id)) };
    });
    changes.announce('prompts');
    return shownPrompt(merged);
  }

  /** For a browser that follows the prompts that it suggested. */
  async wordings(ids: string[]): Promise<Record<string, string>> {
    const reasonToHold = await holdingRule(this.platform);
    const prompts = await publicWordings(this.platform.database, ids);
    const shown = prompts.filter((prompt) => !reasonToHold(prompt));
    return Object.fromEntries(shown.map(({ id, text }) => [id, text]));
  }

  /**
   * Puts a prompt on the next card. It keeps the votes of any like it that waits already, and of the
   * one that it `corrects`, however much the wording has changed.
   */
  async pin(rawText: string, corrects?: string): Promise<BoardPrompt> {
    const { database, clock, settings, changes } = this.platform;
    const text = checkedText(rawText);
    const pinned = await database.transaction().execute(async (transaction) => {
      await lockBoard(transaction);
      const createdAt = new Date(clock.now());
      const candidate = { text, mergeKey: mergeKey(text), status: 'open', createdAt } as const;
      if (corrects && (await waitingPrompt(transaction, corrects))?.status !== 'open') throw gone();
      const { id } = await addOrFindPrompt(transaction, candidate);
      if (corrects && corrects !== id) await absorbTwin(transaction, id, corrects);
      const prompt = await pinPrompt(transaction, id, text);
      const beyondCard = (await topPrompts(transaction, settings.CARD_SIZE + 1))[
        settings.CARD_SIZE
      ];
      if (!beyondCard?.pinned) return prompt;
      throw new Refusal('conflict', 'Every place on the next card is taken. Unpin a prompt first.');
    });
    changes.announce('prompts');
    return shownPrompt(pinned);
  }

  async unpin(id: string): Promise<BoardPrompt> {
    const prompt = await unpinPrompt(this.platform.database, id);
    if (!prompt) throw gone();
    this.platform.changes.announce('prompts');
    return shownPrompt(prompt);
  }

  async restore(id: string): Promise<BoardPrompt> {
    const prompt = await undoRefusal(this.platform.database, id);
    if (!prompt) throw new Refusal('conflict', 'This prompt does not stand refused.');
    this.platform.changes.announce('prompts');
    return shownPrompt(prompt);
  }

  private async back(
    visitor: Visitor,
    device: string | undefined,
    find: (transaction: Transaction) => Promise<Backed>,
  ) {
    const { database, clock, changes } = this.platform;
    const voter = await this.voterKeys.forToday(visitor, device);
    if (await isBlocked(database, voter)) {
      throw new Refusal('forbidden', 'A moderator has blocked this address for today.');
    }
    const answer = await quietly(database)
      .transaction()
      .execute(async (transaction) => {
        const { outcome, prompt } = await find(transaction);
        const after = await addVote(transaction, prompt.id, voter, clock.now());
        return {
          outcome,
          counted: after !== undefined,
          prompt: shownPrompt({ ...prompt, ...after }),
        };
      });
    changes.announce('prompts');
    return answer;
  }
}
