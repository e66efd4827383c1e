import { initialState, Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { receiptIn } from '../../shared/open-data/receipts.ts';
import type { FoundBallot } from '../../shared/open-data/protocol.ts';
import { keepRechecking } from '../ballots/rechecking.ts';
import { pickBook } from '../duels/picks/pick-book.ts';
import { empty, failed, loading } from '../design/states.ts';
import { api } from '../platform/api.ts';
import { PageElement } from '../platform/element.ts';
import { place } from '../platform/router.ts';
import { ownVoteList } from '../seasons/own-votes.ts';
import { ballotCard } from '../open-data/ballot-card.ts';
import '../open-data/open-data.css';

@customElement('receipt-page')
export class ReceiptPage extends PageElement {
  @state() private draft = '';
  @state() private rechecked: FoundBallot | undefined;
  private readonly picks = this.watch(pickBook);
  private readonly lookup = new Task(this, {
    autoRun: false,
    onComplete: () => (this.rechecked = undefined),
    task: async () => {
      const receipt = receiptIn(this.draft);
      if (!receipt) return initialState;
      return { receipt, ballot: await api<FoundBallot>('/receipts', { receipt }) };
    },
  });

  constructor() {
    super();
    // The place is set anew for each link that is followed, also one that differs only after its #.
    this.whileConnected(() => {
      this.checkLinked();
      return place.subscribe(() => this.checkLinked());
    });
    this.whileConnected(() => keepRechecking(() => this.recheck()));
  }

  /** Unlike a new look-up, it leaves the card on the screen meanwhile. */
  private async recheck(): Promise<void> {
    const shown = this.lookup.value;
    if (!shown) return;
    const { receipt } = shown;
    const ballot = await api<FoundBallot>('/receipts', { receipt }).catch(() => undefined);
    if (ballot && this.lookup.value === shown) this.rechecked = ballot;
  }

  /** A link may carry a receipt after its #, which browsers never send to a server. */
  private checkLinked() {
    const receipt = location.hash.slice(1);
    if (!receipt || place.value.page !== '/receipt') return;
    history.replaceState(null, '', location.pathname);
    this.check(receipt);
  }

  private check(receipt: string) {
    this.draft = receipt;
    void this.lookup.run();
    scrollTo(0, 0);
  }

  private ownPicks() {
    const answers = [...this.picks.value.values()].flatMap(({ answer }) => answer ?? []);
    if (answers.length === 0) {
      return empty(html`This browser has no picks yet. <a href="/">Pick a duel</a> to get one.`);
    }
    return html`<ul class="own-receipts">
      ${answers.map(
        ({ receipt, choice, counted, result }) =>
          html`<li>
            <button class="panel" data-side=${choice} @click=${() => this.check(receipt)}>
              <span class="side-badge">${choice.toUpperCase()}</span>
              <span>
                <b><bdi>${result[choice].model}</bdi></b> <span class="muted">over</span>
                <bdi>${result[choice === 'a' ? 'b' : 'a'].model}</bdi>
              </span>
              ${counted ? nothing : html`<span class="tag">Not counted</span>`}
            </button>
          </li>`,
      )}
    </ul>`;
  }

  override render() {
    const submit = (event: Event) => {
      event.preventDefault();
      this.check(this.draft);
    };
    return html`<div class="page narrow open-data">
      <div class="page-head">
        <h1>Check a receipt</h1>
        <p>
          Every pick gets a receipt that only you hold. Paste one to see your ballot in the record,
          and whether it counts.
        </p>
      </div>
      <form class="receipt-form" @submit=${submit}>
        <input
          class="field"
          aria-label="Receipt"
          placeholder="Paste a receipt"
          required
          maxlength="1000"
          autocomplete="off"
          autocapitalize="off"
          spellcheck="false"
          .value=${live(this.draft)}
          @input=${(event: Event) => (this.draft = (event.target as HTMLInputElement).value)}
        />
        <button class="button">Check</button>
      </form>
      <div aria-live="polite">
        ${this.lookup.render({
          initial: () => nothing,
          pending: () => loading('Looking it up…'),
          error: (error) => failed(error, () => this.lookup.run()),
          complete: ({ ballot, receipt }) => ballotCard(this.rechecked ?? ballot, receipt),
        })}
      </div>
      <section>
        <h2>Duel picks from this browser</h2>
        ${this.ownPicks()}
      </section>
      ${ownVoteList((receipt) => this.check(receipt))}
    </div>`;
  }
}
