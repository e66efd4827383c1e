import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { BlindFight, LiveEdition, Schedule } from '../../../shared/duels/editions/protocol.ts';
import '../history/daily-recap.ts';
import { currentStreak } from '../history/history.ts';
import '../history/since-last-time.ts';
import '../../audience/reactions/reaction-bar.ts';
import { pickBook } from '../picks/pick-book.ts';
import { icon } from '../../design/icons.ts';
import { loading, sampleTag } from '../../design/states.ts';
import { PageElement } from '../../platform/element.ts';
import { onShortcuts } from '../../platform/shortcuts.ts';
import { Shelf } from '../../platform/storage.ts';
import '../leaderboard/standings-table.ts';
import { loadRenderer } from '../../outputs/voxels/open-painter.ts';
import { cardTabs } from './card-tabs.ts';
import './fight-view.ts';
import { promptHeading } from '../../design/prompt-heading.ts';
import { pullNotices } from '../fight-lookup.ts';
import './reveal-lobby.ts';
import { schedule } from '../schedule.ts';
import './duel-page.css';

interface Seat {
  editionId: string;
  /** Null in the lobby. An id, since places on the card shift when a fight is pulled. */
  fightId: string | null;
}

const seats = new Shelf<Seat>('seat', 'sessionStorage');

/** The front page: tonight's fights one by one, then the countdown to the next reveal. */
@customElement('duel-page')
export class DuelPage extends PageElement {
  @state() private seat = seats.get('last');
  private readonly schedule = this.watch(schedule);
  private readonly picks = this.watch(pickBook);

  constructor() {
    super();
    void loadRenderer();
    this.keepFocus('.card-tabs [aria-current=true]');
    this.whileConnected(() => onShortcuts({ n: () => this.moveOn() }));
  }

  protected override willUpdate(): void {
    const edition = this.schedule.value?.edition;
    if (!edition || this.seat?.editionId === edition.id) return;
    this.sit(
      edition,
      edition.fights.find(({ id }) => !this.picks.value.has(id)),
    );
  }

  private sit({ id }: LiveEdition, fight?: BlindFight): void {
    this.seat = { editionId: id, fightId: fight?.id ?? null };
    seats.put('last', this.seat);
    scrollTo(0, 0);
  }

  /** The next fight not yet picked, going round the card. */
  private nextFight({ fights }: LiveEdition): BlindFight | undefined {
    const current = fights.findIndex(({ id }) => id === this.seat?.fightId);
    const onward = [...fights.slice(current + 1), ...fights.slice(0, Math.max(current, 0))];
    return onward.find(({ id }) => !this.picks.value.has(id));
  }

  private moveOn(): void {
    const edition = this.schedule.value?.edition;
    if (edition) this.sit(edition, this.nextFight(edition));
  }

  override render() {
    const current = this.schedule.value;
    if (!current) return loading('Finding your seat…');
    const { edition, next, late } = current;
    const fight = edition?.fights.find(({ id }) => id === this.seat?.fightId);
    const ownPull = current.pulled.find(({ id }) => id === this.seat?.fightId);
    const otherPulls = current.pulled.filter(
      (pull) => pull !== ownPull && [edition?.id, next.id].includes(pull.editionId),
    );
    return html`
      ${
        edition && fight
          ? this.duel(current, edition, fight)
          : html`<div class="lobby-tools">${edition && this.card(current, edition)}</div>
              ${ownPull && html`<div class="page narrow">${pullNotices([ownPull])}</div>`}
              ${edition && html`<daily-recap .edition=${edition}></daily-recap>`}
              <reveal-lobby .schedule=${current}></reveal-lobby>`
      }
      <div class="page">
        ${pullNotices(otherPulls)}
        <since-last-time></since-last-time>
        ${
          late && edition
            ? html`<p class="notice">
                No new fight was ready in time, so the last edition stays live.
              </p>`
            : nothing
        }
        ${
          edition?.sample
            ? html`<p class="notice">
                This is a sample edition: ready-made builds under invented names, with simulated
                picks to start each fight off. No time, tokens or cost were measured.
              </p>`
            : nothing
        }
        <div class="section-head">
          <h2>Live standings</h2>
          <a href="/leaderboard">Full leaderboard</a>
        </div>
        <standings-table limit="6"></standings-table>
      </div>
    `;
  }

  private duel(current: Schedule, edition: LiveEdition, fight: BlindFight) {
    const onward = html`<button class="button" aria-keyshortcuts="N" @click=${() => this.moveOn()}>
      ${this.nextFight(edition) ? 'Next fight' : 'Done'} ${icon('next')}
    </button>`;
    const streak = edition.fights.some(({ id }) => this.picks.value.has(id)) ? 0 : currentStreak();
    return html`<div class="duel" data-stage>
      <div class="duel-head">
        ${promptHeading(fight.prompt)} ${this.card(current, edition, fight)}
      </div>
      <fight-view
        .fight=${fight}
        .editionKey=${edition.key}
        .sharedStart=${fight === edition.fights[0] ? Date.parse(edition.liveAt) : undefined}
        .onward=${onward}
        .greeting=${streak > 0 ? `Welcome back. A pick makes it ${streak + 1} days in a row.` : ''}
        .tools=${html`<reaction-bar></reaction-bar><sound-switch></sound-switch>`}
      ></fight-view>
    </div>`;
  }

  private card(current: Schedule, edition: LiveEdition, shown?: BlindFight) {
    const choose = (fightId: string | null) =>
      this.sit(
        edition,
        edition.fights.find(({ id }) => id === fightId),
      );
    return html`<div class="duel-tools">
      ${cardTabs(current, shown?.id ?? null, choose)} ${edition.sample ? sampleTag : nothing}
      ${
        shown
          ? html`<a
              class="icon-button"
              href="/fights/${shown.id}"
              aria-label="Permanent link to this fight"
              >${icon('link')}</a
            >`
          : nothing
      }
    </div>`;
  }
}
