import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { FightPage } from '../../../shared/duels/editions/protocol.ts';
import { shuffled } from '../../../shared/platform/random.ts';
import { icon } from '../../design/icons.ts';
import { promptHeading } from '../../design/prompt-heading.ts';
import { empty, failed, loading, sampleTag } from '../../design/states.ts';
import { PageElement } from '../../platform/element.ts';
import { onShortcuts, pressShortcut } from '../../platform/shortcuts.ts';
import './fight-view.ts';
import { fightNotes, readArchive } from '../history/history.ts';
import { pickBook } from '../picks/pick-book.ts';

/** Closed fights that this browser has not picked, one after another. Their picks are never rated. */
@customElement('play-page')
export class PlayPage extends PageElement {
  @state() private turn = 0;
  private waiting: FightPage[] = [];
  /** Null once the archive has been read to its end. */
  private older: string | null | undefined;
  private readonly fight = new Task(this, {
    args: () => [this.turn],
    task: () => this.nextFight(),
  });

  constructor() {
    super();
    this.whileConnected(() => onShortcuts({ n: () => pressShortcut(this, 'N') }));
    this.whileConnected(() =>
      pickBook.subscribe(() => this.fight.value && fightNotes.note(this.fight.value)),
    );
  }

  private async nextFight(): Promise<FightPage | undefined> {
    for (;;) {
      const fight = this.waiting.pop();
      if (fight && !pickBook.value.has(fight.id)) return fight;
      if (fight) continue;
      if (this.older === null) return undefined;
      const { editions, older } = await readArchive(this.older);
      this.waiting = shuffled(
        editions.flatMap(({ fights }) => fights),
        Math.random,
      );
      this.older = older;
    }
  }

  override render() {
    const headed = (content: unknown) =>
      html`<div class="page">
        <div class="page-head"><h1>Keep playing</h1></div>
        ${content}
      </div>`;
    return this.fight.render({
      pending: () => loading(),
      error: (error) => headed(failed(error, () => this.fight.run())),
      complete: (fight) =>
        fight
          ? keyed(fight.id, this.duel(fight))
          : headed(
              empty(
                html`The archive has no fight left for you.
                  <a href="/you">See whom you prefer.</a>`,
              ),
            ),
    });
  }

  private duel(fight: FightPage) {
    const onward = html`<button class="button" aria-keyshortcuts="N" @click=${() => this.turn++}>
      Another ${icon('next')}
    </button>`;
    return html`<div class="duel" data-stage>
      <div class="duel-head">
        ${promptHeading(fight.prompt)}
        <div class="duel-tools">
          <span
            ><span class="tag">Past fight, never rated</span>
            ${fight.sample ? sampleTag : nothing}</span
          >
          <sound-switch></sound-switch>
        </div>
      </div>
      <fight-view .fight=${fight} .editionKey=${fight.key} .onward=${onward}></fight-view>
    </div>`;
  }
}
