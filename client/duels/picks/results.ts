import { html, nothing } from 'lit';
import { SIDES, type BySide } from '../../../shared/ballots/choices.ts';
import type { PresentReason } from '../../../shared/ballots/counting.ts';
import type { Split, Weights } from '../../../shared/ballots/split.ts';
import {
  formatCost,
  formatCount,
  formatDuration,
  UNKNOWN,
} from '../../../shared/platform/format.ts';
import { ENDING_WORDS } from '../../../shared/duels/building/limits.ts';
import type { Contestant } from '../../../shared/duels/editions/protocol.ts';
import { sidingOf } from '../../../shared/duels/history.ts';
import type { PickAnswer } from '../../../shared/duels/picks/protocol.ts';
import { differsFromHeads, sharesOf } from '../../../shared/duels/picks/shares.ts';
import { counted } from '../../../shared/platform/text.ts';
import '../../ballots/results.css';

const WAY_NOTES = {
  tools: '',
  text: 'Built in text, without tools.',
  paste: 'Pasted from a chat.',
};

function notesOn({ substitutedFor, builtBy = 'tools', cutShort }: Contestant): string {
  const failed = substitutedFor.join(' and ');
  const notes = [
    failed && `Stood in for ${failed}, which failed to build.`,
    WAY_NOTES[builtBy],
    cutShort && `${ENDING_WORDS[cutShort]} before it had finished.`,
  ];
  return notes.filter(Boolean).join(' ');
}

/** The one measure that says most of how much was made. */
function sizeOf({ blocks, measures = {} }: Contestant) {
  const { triangles, pixels, elements, length } = measures;
  const sizes = Object.entries({
    Triangles: triangles,
    Pixels: pixels,
    Elements: elements,
    Characters: length,
  });
  const [name, size] = sizes.find(([, size]) => size !== undefined) ?? ['Blocks', blocks];
  return { [name]: formatCount(size ?? null) };
}

export function figures(contestant: Contestant) {
  const { timeMs, tokens, costUsd } = contestant;
  const notes = notesOn(contestant);
  const shown = {
    Time: formatDuration(timeMs),
    Tokens: formatCount(tokens),
    Cost: formatCost(costUsd),
    ...sizeOf(contestant),
  };
  return html`<div class="made">
    <dl class="figures">
      ${Object.entries(shown).map(
        ([name, value]) =>
          html`<div>
            <dt>${name}</dt>
            <dd class=${value === UNKNOWN ? 'muted' : ''}>${value}</dd>
          </div>`,
      )}
    </dl>
    ${notes ? html`<p class="substitution muted">${notes}</p>` : nothing}
  </div>`;
}

/** Without `weights` it shows heads, as a show and a chat vote do. */
export function splitBar(picks: BySide<number>, weights?: Weights) {
  if (picks.a + picks.b === 0) return html`<div class="split muted">No counted picks</div>`;
  const shares = sharesOf({ picks, weights });
  const heads = `${formatCount(picks.a)} for A, ${formatCount(picks.b)} for B`;
  const label = differsFromHeads({ picks, weights })
    ? `A has ${shares.a}% and B ${shares.b}%, weighed from ${heads}`
    : heads;
  return html`<div class="split" role="img" aria-label=${label} title=${label}>
    ${SIDES.map(
      (side) =>
        html`<span data-side=${side} .style=${`flex-grow: ${shares[side]}`}
          >${shares[side]}%</span
        >`,
    )}
  </div>`;
}

export const pickCount = ({ picks }: Split) => counted(picks.a + picks.b, 'pick');

/** Why the bar is not the count of heads, where that shows. */
const weightsNote = (split: Split) =>
  differsFromHeads(split) ? 'Picks from one network share one vote.' : '';

/** What stands beside a bar. */
export const barCaption = (split: Split) => `${pickCount(split)} in all. ${weightsNote(split)}`;

/** A receipt is a secret, so it travels in the fragment, which no server or log sees. */
export function receiptLink(receipt: string) {
  return html`<a href="/receipt#${receipt}">Check your receipt</a>`;
}

const SIDING_WORDS = {
  alone: 'Yours is the first pick!',
  level: 'The crowd is split down the middle.',
  with: 'The crowd is with you.',
  against: 'You are going against the crowd.',
};

const SETBACKS: Record<PresentReason, string> = {
  closed: 'This fight had closed, so your pick is just for fun: it is not counted.',
  locked: 'Not counted: voting had ended.',
  blocked: 'Stored, but not counted: a moderator has blocked this address for tonight.',
  repeat: 'Not counted: this browser had picked this fight already.',
  excluded: 'Not counted: a ruling has excluded this pick.',
  void: 'Not counted: a moderator has voided this fight.',
};

/** Whether a pick counts at present, and why not. It gives no split away. */
export const standingOf = ({ reason }: PickAnswer) => (reason ? SETBACKS[reason] : 'Counted.');

/** `split` is the one on show, which may be newer than the one that the answer came with. */
export function verdict(answer: PickAnswer, split: Split): string {
  const siding = answer.counted ? SIDING_WORDS[sidingOf(answer.choice, split)] : '';
  return `${standingOf(answer)} ${siding}`.trim();
}
