import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Desk } from '../../shared/protocol/console.ts';
import type { BoardPrompt } from '../../shared/protocol/prompts.ts';
import { counted } from '../../shared/text.ts';
import { decide } from './dialogs.ts';
import { admin, attempt, marked, smallButton } from './forms.ts';

const rule = ({ id }: BoardPrompt, approved: boolean) => admin(`/prompts/${id}`, { approved });

/** The lists reorder as votes arrive, so a tap may have been meant for another prompt. */
function confirmRefusal(prompt: BoardPrompt): void {
  decide({
    title: 'Refuse this prompt',
    explanation: html`<q dir="auto">${prompt.text}</q> stays off the board, and cannot be sent
      again.`,
    confirm: 'Refuse',
    act: () => rule(prompt, false),
  });
}

function promptList<Prompt extends BoardPrompt>(
  title: string,
  prompts: Prompt[],
  ifNone: string,
  draw: (prompt: Prompt, place: number) => TemplateResult,
) {
  return html`<section class="stack">
    <h2>${title}</h2>
    ${
      prompts.length === 0
        ? html`<p class="muted">${ifNone}</p>`
        : html`<ul class="entries">
            ${repeat(
              prompts,
              ({ id }) => id,
              (prompt, place) => html`<li class="spread">${draw(prompt, place)}</li>`,
            )}
          </ul>`
    }
  </section>`;
}

export function queuePage({ queue: { held, board }, watch }: Desk) {
  const heldRow = (prompt: (typeof held)[number]) =>
    html`<div>
        <p class="lead-line">${marked(prompt.marked)}</p>
        <p class="muted fine">${counted(prompt.votes, 'vote')}. ${prompt.reason}</p>
      </div>
      <div class="row">
        ${smallButton('Approve', () => attempt(() => rule(prompt, true)), '')}
        ${smallButton('Refuse', () => confirmRefusal(prompt))}
      </div>`;

  const boardRow = (prompt: BoardPrompt, place: number) => {
    const lopsided = watch.prompts.find(({ id }) => id === prompt.id);
    return html`<div>
        <p class="lead-line"><bdi>${prompt.text}</bdi></p>
        <p class="row muted fine">
          ${counted(prompt.votes, 'vote')}
          ${place < board.cardSize ? html`<span class="tag good">Next card</span>` : nothing}
          ${lopsided && html`<span class="tag warn">${lopsided.fromOneNetwork} from one network</span>`}
        </p>
      </div>
      ${smallButton('Refuse', () => confirmRefusal(prompt))}`;
  };

  return html`<h1>Prompts</h1>
    ${promptList('Held, unseen by the public', held, 'No prompt waits for you.', heldRow)}
    ${promptList('On the board', [...board.top, ...board.fresh], 'The board is empty.', boardRow)}`;
}
