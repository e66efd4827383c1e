import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { Choice, Side } from '../../shared/ballots/choices.ts';
import type { PresentReason } from '../../shared/ballots/counting.ts';
import { KINDS } from '../../shared/outputs/kinds.ts';
import { MASK } from '../../shared/outputs/masking/spans.ts';
import type { NamedOutput, SeasonPage, Showing } from '../../shared/seasons/protocol.ts';
import { counted } from '../../shared/platform/text.ts';
import { pickMark } from '../ballots/pick-mark.ts';
import { keepRechecking } from '../ballots/rechecking.ts';
import { icon } from '../design/icons.ts';
import { empty, failed, loading, sampleTag } from '../design/states.ts';
import { promptHeading } from '../design/prompt-heading.ts';
import type { Corner } from '../fights/corner.ts';
import { bothDrawn, type OpenedPair } from '../fights/fight-pair.ts';
import { servedPair } from '../fights/pair-source.ts';
import { pickButton } from '../fights/pick-button.ts';
import { receiptPath } from '../fights/receipts.ts';
import { messageOf } from '../platform/api.ts';
import { arena } from '../platform/arena.ts';
import { PageElement } from '../platform/element.ts';
import { onShortcuts, pressShortcut } from '../platform/shortcuts.ts';
import { boothOf, type Booth } from './booth.ts';
import { ownVotes } from './own-votes.ts';
import { competitorPath, hasCategories, pageOf, pathName } from './parts.ts';
import { FILE_STAGES } from '../outputs/playback.ts';
import { textOf } from '../outputs/viewer.ts';
import { Viewing } from '../outputs/viewing.ts';
import './vote-page.css';

const BALLOT: { choice: Choice; title: string; key: string }[] = [
  { choice: 'a', title: 'A is better', key: 'A' },
  { choice: 'tie', title: 'Tie', key: 'T' },
  { choice: 'both_bad', title: 'Both bad', key: 'X' },
  { choice: 'b', title: 'B is better', key: 'B' },
];

const NOT_COUNTED: Record<PresentReason, string> = {
  excluded: 'Not counted: a ruling has excluded this vote.',
  void: 'Not counted: a moderator has voided this matchup.',
  locked: 'Not counted: voting had ended.',
  closed: 'The season had closed when this vote arrived, so it does not count.',
  blocked: 'Stored, but not counted: a moderator has blocked this address for today.',
  repeat: 'Stored, but not counted: this matchup already has a vote from here today.',
};

function madeWith({ path, toolVersion, reusedFrom }: NamedOutput) {
  const facts = [pathName(path), toolVersion, reusedFrom && `reused from ${reusedFrom}`];
  const line = facts.filter(Boolean).join(' · ');
  return line ? html`<p class="made-with"><bdi>${line}</bdi></p>` : nothing;
}

/** Two outputs of one prompt, the ballot, and then the names. */
@customElement('season-vote')
export class SeasonVote extends PageElement {
  @property({ attribute: false }) season!: SeasonPage;

  private booth!: Booth;
  private readonly viewing = new Viewing();
  /** The ticket whose outputs have begun to play. */
  private played: string | undefined;
  /** Whether a name is masked in either output on screen. */
  @state() private hasMask = false;

  constructor() {
    super();
    this.whileConnected(() => {
      this.booth = boothOf(this.season.id);
      void this.booth.resume();
      return this.booth.subscribe(() => this.requestUpdate());
    });
    this.whileConnected(() =>
      arena.status.subscribe(() => {
        if (arena.status.value === 'online' && this.booth.value.error) void this.booth.resume();
      }),
    );
    this.whileConnected(() => keepRechecking(() => this.booth.recheck()));
    const votes = BALLOT.map(
      ({ key }) => [key.toLowerCase(), () => pressShortcut(this, key)] as const,
    );
    this.whileConnected(() =>
      onShortcuts({
        ...Object.fromEntries(votes),
        w: () => pressShortcut(this, 'W'),
        n: () => this.booth.value.answer && this.advance(),
      }),
    );
  }

  private advance(): void {
    this.hasMask = false;
    void this.booth.advance();
  }

  private noteOpened({ copies }: OpenedPair): void {
    this.viewing.playback.seek(0);
    this.hasMask =
      KINDS[this.season.kind].hasWords === true &&
      Object.values(copies).some((copy) => textOf(copy).match(/•+/g)?.includes(MASK));
  }

  private noteDrawn(): void {
    this.requestUpdate();
    if (!bothDrawn(this)) return;
    this.booth.preload(this.season.kind);
    const ticket = this.booth.value.showing?.ticket;
    if (ticket === this.played) return;
    this.played = ticket;
    // A voter goes through many matchups, so each plays in half a duel's time.
    this.viewing.playback.begin(FILE_STAGES / 2);
  }

  protected override updated(): void {
    // The button that was pressed is gone, so the keyboard's focus needs a new place.
    if (!document.activeElement?.matches('body, main, .season-vote')) return;
    const target = this.booth.value.answer ? '.onward' : '.season-vote';
    this.querySelector<HTMLElement>(target)?.focus({ preventScroll: true });
  }

  override render() {
    const { showing, choice, answer, error, closed } = this.booth.value;
    const standings = html`<a href="/seasons/${this.season.id}/standings">See the standings.</a>`;
    if (closed && !choice) {
      return pageOf('Voting is over', empty(html`This season has closed. ${standings}`));
    }
    if (showing === null) {
      return pageOf(
        'All done',
        empty(html`You have had all your matchups for today. ${standings}`),
      );
    }
    if (!showing && error)
      return pageOf(
        'Vote',
        failed(error, () => this.booth.resume()),
        standings,
      );
    if (!showing)
      return html`<div class="duel season-vote">
        <h1 class="unseen">Vote</h1>
        ${loading()}
      </div>`;

    return html`<div class="duel season-vote" tabindex="-1" data-stage data-about=${showing.ticket}>
      <div class="duel-head">
        ${promptHeading(showing.prompt.text)}
        <div class="duel-tools">
          ${this.season.sample ? sampleTag : nothing}
          ${hasCategories(this.season) ? html`<span class="tag"><bdi>${showing.prompt.category}</bdi></span>` : nothing}
          <output-tools .kind=${this.season.kind} .viewing=${this.viewing}></output-tools>
        </div>
      </div>
      ${keyed(showing.ticket, this.pair(showing))}
      <div class="ballot">${answer ? this.onward() : BALLOT.map((each) => this.button(each))}</div>
      <p class="verdict" role="status">${this.status()}</p>
    </div>`;
  }

  private pair({ files }: Showing) {
    return html`<fight-pair
      noun="Output"
      .source=${servedPair(this.season.kind, files)}
      .viewing=${this.viewing}
      .play=${(pair: OpenedPair) => this.noteOpened(pair)}
      .corner=${(side: Side) => this.corner(side)}
      @drawn=${() => this.noteDrawn()}
    ></fight-pair>`;
  }

  private corner(side: Side): Corner {
    const { choice, answer } = this.booth.value;
    const named = answer?.result[side];
    const label = choice && { [side]: 'Your pick', tie: 'Tie', both_bad: 'Both bad' }[choice];
    const mark = label && pickMark(this.booth.reason, label);
    return {
      name: named?.name,
      link: named && competitorPath(this.season, named.competitor),
      mark,
      isPicked: Boolean(mark) && choice === side,
      details: named && madeWith(named),
    };
  }

  private button(button: (typeof BALLOT)[number]) {
    const pick = () => this.booth.vote(button.choice);
    return pickButton(this, { ...button, isOpen: !this.booth.value.choice, pick });
  }

  private onward() {
    return html`<button
      class="button pick onward"
      aria-keyshortcuts="N"
      @click=${() => this.advance()}
    >
      ${this.booth.value.closed ? 'Done' : 'Next matchup'} ${icon('next')}
      <kbd aria-hidden="true">N</kbd>
    </button>`;
  }

  private status() {
    const { showing, choice, answer, error } = this.booth.value;
    if (answer) {
      const [{ result, receipt }, { reason }] = [answer, this.booth];
      const votes = counted(ownVotes.castIn(this.season.id), 'vote');
      const standing = reason === null ? 'Counted.' : 'Stored.';
      return html`<span class="unseen">A is ${result.a.name}. B is ${result.b.name}.</span>
        ${reason ? NOT_COUNTED[reason] : `${standing} You have cast ${votes}.`}
        <a href=${receiptPath(receipt)}>Your receipt</a>`;
    }
    if (error) {
      return html`${messageOf(error)} Your vote is kept here.
        <button class="link-button" @click=${() => this.booth.resume()}>Send it again</button>`;
    }
    if (choice) return 'Sending your vote…';
    // The note on a mask takes the hint's place, so that the ballot does not move.
    const hint = this.hasMask
      ? html`<code>${MASK}</code> hides a name.`
      : html`<output-tools hint .kind=${this.season.kind} .viewing=${this.viewing}></output-tools>`;
    return html`<span class="muted">${hint} Vote to see who made them.</span>
      <button
        class="link-button muted"
        data-about=${showing?.ticket}
        @click=${() => this.advance()}
      >
        Skip
      </button>`;
  }
}
