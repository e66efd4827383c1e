import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Signal, StandingRuling } from '../../shared/moderation/signals/protocol.ts';
import { counted } from '../../shared/platform/text.ts';
import { PageElement } from '../platform/element.ts';
import { clockTime } from '../platform/times.ts';
import { splitRow } from './comparisons.ts';
import { smallButton } from './forms.ts';
import { coverage, decideBlock, decideRuling, decideUndo, VERBS } from './signal-decisions.ts';
import './signal-standings.ts';

const KINDS: Record<Signal['kind'], string> = {
  address: 'One address',
  network: 'One network',
  speed: 'Too fast',
  burst: 'Burst',
  favourite: 'One favourite',
};

const STANDINGS = {
  hold: 'Hold proposed',
  alert: 'Alert only',
  held: 'Held automatically',
  excluded: 'Excluded',
  dismissed: 'Dismissed',
};

function standingOf({ status, proposes, held }: Signal): keyof typeof STANDINGS {
  if (status === 'open') return proposes;
  return held > 0 ? 'held' : status;
}

function effectLine({ effect, status, fightId, competitor }: Signal) {
  if (!effect) return html`<p class="muted">Working out how far they move the result…</p>`;
  const verb = status === 'excluded' ? 'If they counted, they would move' : 'They move';
  const points = effect.points < 0.05 ? 'under 0.1' : effect.points.toFixed(1);
  const [moved, bound] = fightId
    ? ["this fight's share", '']
    : [competitor ? 'a rating' : "a fight's share", 'at most '];
  return html`<p class="effect">${verb} ${moved} by ${bound}<b>${points} points</b>.</p>`;
}

/** One signal: what was seen, what it changes, and what can be done about it. */
@customElement('signal-card')
export class SignalCard extends PageElement {
  @property({ attribute: false }) signal!: Signal;
  @state() private showsStandings = false;

  override render() {
    const { signal } = this;
    const { id, kind, summary, evidence, effect, firstAt, lastAt } = signal;
    const standing = standingOf(signal);
    const times = [...new Set([firstAt, lastAt].map(clockTime))].join(' to ');
    return html`<article class="signal stack" data-standing=${standing} data-about=${id}>
      <p class="row">
        <b>${KINDS[kind]}</b> <span class="tag standing">${STANDINGS[standing]}</span>
        ${signal.blocked ? html`<span class="tag">Blocked</span>` : nothing}
        <span class="muted fine">${times}</span>
      </p>
      <p class="summary">${summary}</p>
      <ul class="evidence muted fine">
        ${evidence.map((line) => html`<li>${line}</li>`)}
      </ul>
      ${effectLine(signal)}
      ${
        effect?.split &&
        html`<dl class="split-rows">
          ${splitRow('With them', effect.split.with)} ${splitRow('Without', effect.split.without)}
        </dl>`
      }
      ${signal.rulings.map((ruling) => this.rulingRow(ruling))} ${this.undecided()}
      <div class="row">${this.buttons()}</div>
      <button
        class="link-button muted fine"
        data-about=${id}
        @click=${() => (this.showsStandings = !this.showsStandings)}
      >
        ${this.showsStandings ? 'Hide the standings' : 'Standings with and without (names models; logged)'}
      </button>
      ${this.showsStandings ? html`<signal-standings .signal=${signal}></signal-standings>` : nothing}
    </article>`;
  }

  private rulingRow(ruling: StandingRuling) {
    const { number, kind, ballots, author, reason, madeAt } = ruling;
    return html`<div class="ruling spread fine" data-about=${number}>
      <p>
        <b>${counted(ballots, 'ballot')} ${kind === 'exclude' ? 'excluded' : 'dismissed'}</b> by
        <bdi>${author}</bdi> at ${clockTime(madeAt)}: <q dir="auto">${reason}</q>
      </p>
      ${smallButton('Restore', () => decideUndo(this.signal, ruling))}
    </div>`;
  }

  private undecided() {
    const { ballots, excluded, dismissed, held } = this.signal;
    const unruled = ballots - excluded - dismissed;
    const line = (count: number, how: string) =>
      html`<p class="ruling fine"><b>${counted(count, 'ballot')}</b> ${how}</p>`;
    return [
      held > 0 ? line(held, 'held automatically, and not counting until you rule.') : nothing,
      unruled > 0 && unruled < ballots ? line(unruled, 'not ruled on, and counting.') : nothing,
    ];
  }

  private buttons() {
    const { signal } = this;
    const ruling = (kind: keyof typeof VERBS, look?: string) =>
      coverage(signal)[kind] > 0
        ? smallButton(VERBS[kind], () => decideRuling(signal, kind), look)
        : nothing;
    const block = () => decideBlock(signal, !signal.blocked);
    return [
      ruling('exclude', 'grave'),
      ruling('dismiss'),
      signal.blocked === null
        ? nothing
        : smallButton(signal.blocked ? 'Unblock' : 'Block address', block),
    ];
  }
}
