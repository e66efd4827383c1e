import { html, nothing } from 'lit';
import { UNCOUNTED_REASONS } from '../../shared/ballots/counting.ts';
import type { VoteAnswer } from '../../shared/seasons/protocol.ts';
import { Shelf } from '../platform/storage.ts';
import { Store } from '../platform/store.ts';

interface OwnVote {
  seasonId: string;
  prompt: string;
  castAt: number;
  answer: VoteAnswer;
}

/** All that a saved answer can tell, since a ruling may have changed any other verdict. */
export const neverCounts = ({ reason }: VoteAnswer) =>
  UNCOUNTED_REASONS.some((lasting) => lasting === reason);

/** This browser's answered season votes, by receipt. No matchup comes back to show one again. */
class OwnVotes extends Store<ReadonlyMap<string, OwnVote>> {
  constructor(private readonly shelf = new Shelf<OwnVote>('season-vote')) {
    super(new Map(shelf.all().map((vote) => [vote.answer.receipt, vote])));
    shelf.onPut((vote) => this.note(vote));
  }

  keep(vote: OwnVote): void {
    this.shelf.put(vote.answer.receipt, vote);
    this.note(vote);
  }

  castIn(season: string): number {
    return [...this.value.values()].filter(({ seasonId }) => seasonId === season).length;
  }

  private note(vote: OwnVote): void {
    this.value = new Map(this.value).set(vote.answer.receipt, vote);
  }
}

export const ownVotes = new OwnVotes();

const OUTCOMES = { a: 'over', b: 'over', tie: 'tied with', both_bad: 'as bad as' };

/** Newest first, each a button that has its receipt checked. */
export function ownVoteList(check: (receipt: string) => void) {
  const votes = [...ownVotes.value.values()].sort((one, other) => other.castAt - one.castAt);
  if (votes.length === 0) return nothing;
  const row = ({ prompt, answer }: OwnVote) => {
    const { receipt, choice, result } = answer;
    const [first, second] = choice === 'b' ? [result.b, result.a] : [result.a, result.b];
    return html`<li>
      <button class="panel" @click=${() => check(receipt)}>
        <span>
          <b><bdi>${first.name}</bdi></b> <span class="muted">${OUTCOMES[choice]}</span>
          <bdi>${second.name}</bdi><br /><bdi class="muted">${prompt}</bdi>
        </span>
        ${neverCounts(answer) ? html`<span class="tag">Not counted</span>` : nothing}
      </button>
    </li>`;
  };
  return html`<section>
    <h2>Season votes from this browser</h2>
    <p class="muted">Choose one to see whether it counts.</p>
    <ul class="own-receipts">
      ${votes.map(row)}
    </ul>
  </section>`;
}
