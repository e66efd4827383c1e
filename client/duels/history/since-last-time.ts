import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Archive, Schedule } from '../../../shared/duels/editions/protocol.ts';
import { agreementOf } from '../../../shared/duels/history.ts';
import { DAY } from '../../../shared/platform/time.ts';
import { arena } from '../../platform/arena.ts';
import { PageElement } from '../../platform/element.ts';
import { longDate } from '../../platform/times.ts';
import { pickBook } from '../picks/pick-book.ts';
import { schedule, turnInCrowd } from '../schedule.ts';
import {
  fightNotes,
  ownPrompts,
  pastPicks,
  readArchive,
  sidingsOf,
  type OwnPrompt,
} from './history.ts';
import { pickList } from './pick-list.ts';

/** The archive's first page reaches about this far back. */
const PROMPTS_FOLLOWED_MS = 5 * DAY;

const recentPrompts = () =>
  ownPrompts.all().filter(({ suggestedAt }) => arena.now() - suggestedAt < PROMPTS_FOLLOWED_MS);

function fateOf({ text, suggestedAt }: OwnPrompt, { edition, next }: Schedule, archive?: Archive) {
  const isIt = ({ prompt }: { prompt: string }) => prompt === text;
  const revealed = [...(edition ? [edition] : []), ...(archive?.editions ?? [])];
  const since = revealed.filter(({ liveAt }) => Date.parse(liveAt) > suggestedAt);
  const fight = since.flatMap(({ fights }): { id: string; prompt: string }[] => fights).find(isIt);
  const quoted = html`Your prompt “<bdi>${text}</bdi>”`;
  if (fight)
    return html`<p>
      ${quoted} <a href="/fights/${fight.id}"><b>made the card</b></a
      >.
    </p>`;
  if (next.fights.some(isIt)) return html`<p>${quoted} <b>is on the next card</b>.</p>`;
  return archive ? html`<p class="muted">${quoted} has not been built so far.</p>` : nothing;
}

/** For someone who has been here before: how their last edition ended, and what became of their prompts. */
@customElement('since-last-time')
export class SinceLastTime extends PageElement {
  private readonly archive = new Task(this, {
    args: () => [schedule.value?.edition?.id],
    task: async () => {
      const live = schedule.value?.edition?.fights ?? [];
      const isOpen = (id: string) =>
        !fightNotes.value.get(id)?.final && !live.some((fight) => fight.id === id);
      if (![...pickBook.value.keys()].some(isOpen) && recentPrompts().length === 0)
        return undefined;
      // A whole crowd's editions close in one instant, at the reveal, which comes first.
      await turnInCrowd();
      return readArchive();
    },
  });

  constructor() {
    super();
    this.watch(schedule);
    this.watch(fightNotes);
    this.watch(pickBook);
  }

  override render() {
    const current = schedule.value;
    const ended = pastPicks().filter(({ final, forFun }) => final && !forFun);
    const last = ended.filter(({ editionId }) => editionId === ended[0]?.editionId);
    const sidings = sidingsOf(last);
    const prompts = current
      ? recentPrompts().map((prompt) => fateOf(prompt, current, this.archive.value))
      : [];
    if (!last[0] && prompts.every((fate) => fate === nothing)) return nothing;
    return html`<section class="panel since">
      <div class="section-head">
        <h2>Since you were here</h2>
        <a href="/you">All your picks</a>
      </div>
      ${prompts}
      ${
        last[0] &&
        html`<p>
            ${longDate(last[0].liveAt)} is over.
            ${sidings.length > 0 ? html`In the end you were with the crowd on <b>${agreementOf(sidings)}</b>.` : nothing}
          </p>
          ${pickList(last)}`
      }
    </section>`;
  }
}
