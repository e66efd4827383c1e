import { html, nothing } from 'lit';
import type { BySide } from '../../shared/editions/sides.ts';
import { votePhase, type Vote } from '../../shared/studio/direction.ts';
import type { OverlayOptions } from '../../shared/studio/options.ts';
import { counted } from '../../shared/text.ts';
import { SECOND } from '../../shared/time.ts';
import { splitBar } from '../ballots/results.ts';

interface ChatState {
  vote: Vote;
  votes: BySide<number>;
  joined: boolean;
}

function winner({ a, b }: BySide<number>): string {
  if (a === b) return a === 0 ? 'Chat did not vote' : 'Chat is split down the middle';
  return `Chat picks ${a > b ? 'A' : 'B'}`;
}

export function chatBar({ vote, votes, joined }: ChatState, options: OverlayOptions, now: number) {
  const phase = votePhase(vote, options, now);
  const left = vote.closesAt === null ? '' : ` · ${Math.ceil((vote.closesAt - now) / SECOND)} s`;
  const headline = {
    open: joined ? `Type A or B in chat${left}` : `Joining ${options.channel}’s chat…`,
    closing: 'Counting the last votes…',
    closed: winner(votes),
  }[phase];
  const total = votes.a + votes.b;
  return html`<section class="plate chat" data-phase=${phase}>
    <h2>${headline}</h2>
    <p class="muted"><b>${counted(total, 'chat vote')}</b>, never in the ratings</p>
    ${total > 0 ? splitBar(votes) : nothing}
  </section>`;
}
