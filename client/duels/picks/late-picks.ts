import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { PageElement } from '../../platform/element.ts';
import { pickBook } from './pick-book.ts';
import { standingOf } from './results.ts';

const TOO_LATE = 'By the time the arena heard from you, voting had closed.';

const pendingFights = () =>
  [...pickBook.value.values()].filter(({ answer }) => !answer).map(({ fightId }) => fightId);

/** Why a pick that is no longer pending does not count. Undefined if it does. */
function setbackOf(fightId: string): string | undefined {
  const answer = pickBook.value.get(fightId)?.answer;
  if (!answer) return pickBook.refusal.value?.message;
  if (answer.counted) return undefined;
  return answer.reason === 'closed' ? TOO_LATE : standingOf(answer);
}

/** Tells of picks that turn out not to count when their fight has left the screen. */
@customElement('late-picks')
export class LatePicks extends PageElement {
  /** In another site's frame, where a link leads to a page that cannot be shown. */
  @property({ type: Boolean }) embedded = false;
  @state() private setbacks: string[] = [];
  private pending = pendingFights();

  constructor() {
    super();
    this.whileConnected(() => pickBook.subscribe(() => this.noteAnswers()));
  }

  private noteAnswers(): void {
    const earlier = this.pending;
    this.pending = pendingFights();
    const unseen = earlier
      .filter((id) => !this.pending.includes(id))
      .filter((id) => !document.querySelector(`[data-about="${CSS.escape(id)}"]`))
      .flatMap((id) => setbackOf(id) ?? []);
    if (unseen.length > 0) this.setbacks = [...this.setbacks, ...unseen];
  }

  override render() {
    const { length } = this.setbacks;
    if (length === 0) return nothing;
    return html`<div class="notice floating" role="alert">
      <p>
        <b>${length === 1 ? 'An earlier pick is' : `${length} earlier picks are`} not counted.</b>
        ${[...new Set(this.setbacks)].join(' ')}
        ${this.embedded ? nothing : html`<a href="/receipt">Your receipts</a>`}
      </p>
      <button class="button quiet" @click=${() => (this.setbacks = [])}>OK</button>
    </div>`;
  }
}
