import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { formatCount } from '../../shared/format.ts';
import type { Preview, Signal } from '../../shared/protocol/signals.ts';
import { counted } from '../../shared/text.ts';
import { PageElement } from '../platform/element.ts';
import { clockTime } from '../platform/times.ts';
import { splitRow, standingsComparison } from './comparisons.ts';
import { decide, reasonField } from './dialogs.ts';
import { admin, attempt, smallButton } from './forms.ts';

const KINDS: Record<Signal['kind'], string> = {
  address: 'One address',
  network: 'One network',
  speed: 'Too fast',
  burst: 'Burst',
  favourite: 'One favourite',
};

const RULINGS = {
  exclude: {
    verb: 'Exclude',
    effect: 'They stay in the record and stop counting. The ratings refit at once.',
  },
  dismiss: {
    verb: 'Dismiss',
    effect: 'They go on counting. The signal reopens if the group doubles.',
  },
  restore: { verb: 'Restore', effect: 'They count as before any ruling, and the signal reopens.' },
};

/** One signal: what was seen, what it changes, and what can be done about it. */
@customElement('signal-card')
export class SignalCard extends PageElement {
  @property({ attribute: false }) signal!: Signal;
  @state() private standings: Preview | undefined;

  override render() {
    const { kind, status, proposes, summary, evidence, splits, fightId, firstAt, lastAt } =
      this.signal;
    const standing =
      status === 'open' ? { hold: 'Hold proposed', alert: 'Alert only' }[proposes] : status;
    const times = [...new Set([firstAt, lastAt].map(clockTime))].join(' to ');
    const sides = fightId ? { for: 'A', against: 'B' } : { for: 'won', against: 'lost' };
    return html`<article class="signal stack" data-status=${status} data-proposes=${proposes}>
      <p class="row">
        <b>${KINDS[kind]}</b> <span class="tag standing">${standing}</span>
        ${this.signal.blocked ? html`<span class="tag">Blocked</span>` : nothing}
        <span class="muted fine">${times}</span>
      </p>
      <p class="summary">${summary}</p>
      <ul class="evidence muted fine">
        ${[...evidence, ...this.rulingsSoFar()].map((line) => html`<li>${line}</li>`)}
      </ul>
      <dl class="split-rows">
        ${splitRow('With them', splits.with, sides)} ${splitRow('Without', splits.without, sides)}
      </dl>
      ${this.standings && standingsComparison(this.standings)}
      <div class="row">${this.buttons()}</div>
      <button class="link-button muted fine" @click=${() => this.toggleStandings()}>
        ${this.standings ? 'Hide the standings' : 'Standings with and without (names models; logged)'}
      </button>
    </article>`;
  }

  private rulingsSoFar(): string[] {
    const { ballots, excluded, dismissed } = this.signal;
    return Object.entries({ excluded, dismissed })
      .filter(([, count]) => count > 0)
      .map(([ruled, count]) => `${formatCount(count)} of ${formatCount(ballots)} stand ${ruled}.`);
  }

  private buttons() {
    const { ballots, excluded, dismissed, blocked } = this.signal;
    const ruling = (kind: keyof typeof RULINGS, count: number, look?: string) =>
      count > 0 ? smallButton(RULINGS[kind].verb, () => this.rule(kind, count), look) : nothing;
    return [
      ruling('exclude', ballots - excluded, 'grave'),
      ruling('dismiss', ballots - excluded - dismissed),
      ruling('restore', excluded + dismissed),
      blocked === null
        ? nothing
        : smallButton(blocked ? 'Unblock' : 'Block address', () => this.block(!blocked)),
    ];
  }

  private rule(kind: keyof typeof RULINGS, count: number): void {
    const { id, summary } = this.signal;
    const { verb, effect } = RULINGS[kind];
    decide({
      title: `${verb} ${counted(count, 'ballot')}`,
      explanation: `${summary} ${effect}`,
      field: reasonField(),
      confirm: verb,
      act: ({ reason }) => admin(`/signals/${id}/rulings`, { kind, reason }),
    });
  }

  private block(blocked: boolean): void {
    const { id } = this.signal;
    decide({
      title: blocked ? 'Block this address' : 'Lift the block',
      explanation: blocked
        ? 'For the rest of its day, its picks are stored and not counted. A campus or a phone ' +
          'carrier can be one address. Ballots that are in already need a ruling of their own.'
        : 'Its picks count again from now on.',
      field: reasonField('Reason, for the audit log'),
      confirm: blocked ? 'Block' : 'Unblock',
      act: ({ reason }) => admin(`/signals/${id}/block`, { blocked, reason }),
    });
  }

  private toggleStandings(): Promise<void> {
    const path = `/signals/${this.signal.id}/standings`;
    return attempt(async () => {
      this.standings = this.standings ? undefined : await admin<Preview>(path, {});
    });
  }
}
