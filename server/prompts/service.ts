import { nextCard } from '../../shared/editions/schedule.ts';
import { mergeKey, promptProblem } from '../../shared/prompts/rules.ts';
import { Refusal } from '../../shared/protocol/errors.ts';
import type {
  Board,
  BoardPrompt,
  PromptAnswer,
  PromptQueue,
} from '../../shared/protocol/prompts.ts';
import { plainLine } from '../../shared/text.ts';
import type { Transaction } from '../platform/database/database.ts';
import type { Platform } from '../platform/platform.ts';
import { RateLimit } from '../platform/rate-limit.ts';
import { timetableOf } from '../platform/settings.ts';
import type { Visitor } from '../platform/visitor.ts';
import type { VoterKeys } from '../voters/voter-keys.ts';
import {
  addOrFindPrompt,
  addVote,
  heldPrompts,
  judgePrompt,
  lockOpenPrompt,
  newestPrompts,
  topPrompts,
} from './store.ts';
import { hitsWordList, markWordList, WORD_LIST_REASON } from './word-list.ts';

const TOP_SHOWN = 30;
const NEWEST_SHOWN = 20;
const HELD_SHOWN = 200;

type Backed = { outcome: PromptAnswer['outcome']; prompt: BoardPrompt };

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

  async board(): Promise<Board> {
    const { database, clock, settings } = this.platform;
    const top = await topPrompts(database, TOP_SHOWN);
    const newest = await newestPrompts(database, NEWEST_SHOWN);
    return {
      top: top.map(({ id, text, votes }) => ({ id, text, votes })),
      fresh: newest.filter((prompt) => !top.some(({ id }) => id === prompt.id)),
      cardAt: new Date(nextCard(clock.now(), timetableOf(settings))).toISOString(),
      cardSize: settings.CARD_SIZE,
    };
  }

  async queue(): Promise<PromptQueue> {
    const held = await heldPrompts(this.platform.database, HELD_SHOWN);
    return {
      held: held.map((prompt) => ({ ...prompt, marked: markWordList(prompt.text) })),
      board: await this.board(),
    };
  }

  /** Submitting a prompt also backs it, or the one that it merges with. */
  async submit(rawText: string, visitor: Visitor): Promise<PromptAnswer> {
    await this.submitLimit.spend(visitor);
    const text = plainLine(rawText);
    const problem = promptProblem(text);
    if (problem) throw new Refusal('invalid', problem);
    const review = hitsWordList(text)
      ? ({ status: 'held', reason: WORD_LIST_REASON } as const)
      : ({ status: 'open' } as const);

    return this.back(visitor, async (transaction) => {
      const createdAt = new Date(this.platform.clock.now());
      const candidate = { text, mergeKey: mergeKey(text), createdAt, ...review };
      const { added, status, ...prompt } = await addOrFindPrompt(transaction, candidate);
      if (status === 'refused')
        throw new Refusal('invalid', 'A moderator has refused this prompt.');
      // Someone else's held wording stays unseen, also by whoever merges with it.
      if (status === 'held') return { outcome: 'held', prompt: { ...prompt, text } };
      return { outcome: added ? 'added' : 'merged', prompt };
    });
  }

  async upvote(id: string, visitor: Visitor): Promise<PromptAnswer> {
    await this.upvoteLimit.spend(visitor);
    return this.back(visitor, async (transaction) => {
      const prompt = await lockOpenPrompt(transaction, id);
      if (!prompt) throw new Refusal('not-found', 'That prompt is no longer on the board.');
      return { outcome: 'upvoted', prompt };
    });
  }

  async rule(id: string, approved: boolean): Promise<BoardPrompt> {
    const judgement = { status: approved ? 'open' : 'refused', approved, reason: null } as const;
    const prompt = await judgePrompt(this.platform.database, id, judgement);
    if (!prompt) throw new Refusal('not-found', 'There is no such prompt, or it has been used.');
    this.platform.changes.announce('prompts');
    return prompt;
  }

  private async back(visitor: Visitor, find: (transaction: Transaction) => Promise<Backed>) {
    const { database, clock, changes } = this.platform;
    const voter = await this.voterKeys.forToday(visitor);
    const answer = await database.transaction().execute(async (transaction) => {
      const { outcome, prompt } = await find(transaction);
      const counted = await addVote(transaction, prompt.id, voter, clock.now());
      return { outcome, counted, prompt: { ...prompt, votes: prompt.votes + Number(counted) } };
    });
    changes.announce('prompts');
    return answer;
  }
}
