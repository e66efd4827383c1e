import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type {
  BlindFight,
  LiveEdition,
  PulledFight,
  Schedule,
} from '../../../shared/duels/editions/protocol.ts';
import { counted } from '../../../shared/platform/text.ts';
import '../history/daily-recap.ts';
import { currentStreak, pastPicks } from '../history/history.ts';
import '../history/since-last-time.ts';
import '../../audience/reactions/reaction-bar.ts';
import { pickBook } from '../picks/pick-book.ts';
import { icon } from '../../design/icons.ts';
import { loading } from '../../design/states.ts';
import { PageElement } from '../../platform/element.ts';
import { onShortcuts } from '../../platform/shortcuts.ts';
import { Shelf } from '../../platform/storage.ts';
import '../leaderboard/standings-table.ts';
import { cardTabs } from './card-tabs.ts';
import './fight-view.ts';
import { inLastMinutes } from './last-minutes.ts';
import { stageHeading } from './stage-heading.ts';
import { pullNotices } from '../fight-lookup.ts';
import './reveal-lobby.ts';
import { schedule } from '../schedule.ts';
import './duel-page.css';

interface Seat {
  editionId: string;
  /** Null in the lobby. An id, since places on the card shift when a fight is pulled. */
  fightId: string | null;
  /** The viewer went there, and was not just shown to it. */
  isChosen?: boolean;
}

const seats = new Shelf<Seat>('seat', 'sessionStorage');

/** The front page: the live fights one by one, then the countdown to the next reveal. */
@customElement('duel-page')
export class DuelPage extends PageElement {
  /** What else is on, from outside the duel. */
  @property({ attribute: false }) news: unknown;
  @state() private seat: Seat | undefined;
  private hasArrived = false;
  private readonly schedule = this.watch(schedule);
  private readonly picks = this.watch(pickBook);

  constructor() {
    super();
    this.keepFocus('.card-tabs [aria-current=true]');
    this.whileConnected(() => onShortcuts({ n: () => this.moveOn() }));
  }

  protected override willUpdate(): void {
    const current = this.schedule.value;
    const isArrival = !this.hasArrived;
    this.hasArrived = current !== undefined;
    if (!current?.edition || this.seat?.editionId === current.edition.id) return;
    this.seat = this.firstSeat(current, current.edition, isArrival);
    seats.put('last', this.seat);
    scrollTo(0, 0);
  }

  /** Decided on arrival and at a reveal, and never by the clock alone, so no fight is snatched away. */
  private firstSeat(
    current: Schedule,
    { id: editionId, fights }: LiveEdition,
    isArrival: boolean,
  ): Seat {
    const kept = seats.get('last');
    const isPicked = (fightId: string | null) => !!fightId && this.picks.value.has(fightId);
    const awaitsReveal = isArrival && inLastMinutes(current);
    const isOwn = kept?.isChosen || isPicked(kept?.fightId ?? null);
    if (kept?.editionId === editionId && (isOwn || (kept.fightId && !awaitsReveal))) return kept;
    const first = awaitsReveal ? undefined : fights.find(({ id }) => !isPicked(id));
    return { editionId, fightId: first?.id ?? null };
  }

  private sit({ id }: LiveEdition, fight?: BlindFight): void {
    this.seat = { editionId: id, fightId: fight?.id ?? null, isChosen: true };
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
    // A fight that was pulled before its reveal has no number, and nobody here has seen it.
    const otherPulls = current.pulled.filter(
      (pull) => pull !== ownPull && pull.editionId === edition?.id && pull.number !== null,
    );
    return html`
      ${edition && fight ? this.duel(current, edition, fight) : this.lobby(current, ownPull)}
      <div class="page">
        ${pullNotices(otherPulls)}
        ${
          late && edition && !next.held && !next.unplanned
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

  private lobby(current: Schedule, ownPull: PulledFight | undefined) {
    const { edition } = current;
    const open = edition?.fights.filter(({ id }) => !this.picks.value.has(id)) ?? [];
    const recap = edition && html`<daily-recap .edition=${edition}></daily-recap>`;
    const wayBack =
      edition && open.length > 0
        ? html`<button class="button quiet" @click=${() => this.sit(edition, open[0])}>
            Vote on ${counted(open.length, 'open fight')}
          </button>`
        : undefined;
    const isSoon = inLastMinutes(current);
    return html`<div class="lobby-tools">${edition && this.card(current, edition)}</div>
      <div class="stage-top lobby-news">${this.news}<since-last-time></since-last-time></div>
      ${ownPull && html`<div class="page narrow">${pullNotices([ownPull])}</div>`}
      ${isSoon ? nothing : recap}
      <reveal-lobby .schedule=${current} .wayBack=${wayBack}></reveal-lobby>
      ${isSoon ? recap : nothing}`;
  }

  private duel(current: Schedule, edition: LiveEdition, fight: BlindFight) {
    const onward = html`<button class="button" aria-keyshortcuts="N" @click=${() => this.moveOn()}>
      ${this.nextFight(edition) ? 'Next fight' : 'Done'} ${icon('next')}
    </button>`;
    const hasBegun = edition.fights.some(({ id }) => this.picks.value.has(id));
    // A rehearsal shares the ordinal of the edition before it, so a pick in both adds only one.
    const isInStreak = pastPicks().some(
      ({ isInSplit, ordinal }) => isInSplit && ordinal === edition.ordinal,
    );
    const streak = hasBegun || isInStreak ? 0 : currentStreak();
    return html`<div class="duel" data-stage>
      <div class="stage-top">
        <div class="duel-head">
          ${stageHeading(fight.prompt)} ${this.card(current, edition, fight)}
        </div>
        <last-minutes .leave=${() => this.sit(edition)}></last-minutes>
        ${this.news} ${hasBegun ? nothing : html`<since-last-time></since-last-time>`}
      </div>
      <fight-view
        .fight=${fight}
        .editionKey=${edition.key}
        .sharedStart=${fight === edition.fights[0] ? Date.parse(edition.liveAt) : undefined}
        .onward=${onward}
        .greeting=${streak > 0 ? `Welcome back. A pick makes it ${streak + 1} editions in a row.` : ''}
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
      ${cardTabs(current, shown?.id ?? null, choose)}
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
