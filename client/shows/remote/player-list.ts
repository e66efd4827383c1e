import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { formatCount } from '../../../shared/platform/format.ts';
import { counted } from '../../../shared/platform/text.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import type {
  Command,
  HostPlayer,
  PlayerList,
  PlayerQuery,
} from '../../../shared/shows/hosting.ts';
import { LONGEST_NICKNAME } from '../../../shared/shows/names.ts';
import { arena } from '../../platform/arena.ts';
import { PageElement } from '../../platform/element.ts';
import type { Question } from './command-dialog.ts';
import type { CommandButton } from './running-order.ts';

const LOOK_EVERY_MS = 3 * SECOND;

const LISTS: Record<PlayerQuery['list'], string> = {
  newest: 'Newest',
  leading: 'Leading',
  held: 'Held',
  removed: 'Removed',
};

const orderOf = ({ players }: PlayerList) => players.map(({ playerId }) => playerId).join();

const renaming = ({ playerId, name, nickname }: HostPlayer): Question => ({
  title: 'Rename this player',
  fields: html`<label>
      Nickname, up to ${LONGEST_NICKNAME} characters
      <input class="field" name="nickname" dir="auto" autocomplete="off" .value=${nickname ?? ''} />
    </label>
    <p class="muted">Leave it empty for ${name}. The player cannot change what you set.</p>`,
  commandOf: (fields) => ({ action: 'rename', playerId, nickname: fields.nickname ?? '' }),
});

function notesOn({ name, nickname, held, namedByHost, removed, points }: HostPlayer): string {
  const notes = [
    removed && 'Removed',
    held && 'Matches the word list, so only you see it',
    namedByHost && 'Named by you',
    nickname && name,
    points && counted(points, 'point'),
  ];
  return notes.filter(Boolean).join(' · ');
}

/** A few of a show's players, however many it has, for the host to rename or remove. */
@customElement('player-list')
export class ShowPlayerList extends PageElement {
  @property({ attribute: false }) hostKey = '';
  @property({ type: Boolean }) nicknames = false;
  @property({ attribute: false }) button!: CommandButton;
  @property({ attribute: false }) ask!: (question: Question) => void;
  @state() private query: PlayerQuery = { list: 'newest', search: '' };
  /** The rows keep their places until the host asks, or none could be hit while a hall comes in. */
  @state() private shown: PlayerList | undefined;
  @state() private latest: PlayerList | undefined;
  @state() private refusal = '';
  private asked = 0;

  constructor() {
    super();
    this.every(LOOK_EVERY_MS, () => {
      // A search reads every player, so it is not repeated unasked.
      if (!this.query.search && arena.status.value === 'online') void this.read();
    });
  }

  protected override firstUpdated(): void {
    void this.read();
  }

  /** After the host's own command, the list shows what came of it. */
  async showResultOf(command: Command): Promise<void> {
    if ('playerId' in command || ['configure', 'restart', 'rehearse'].includes(command.action))
      await this.find({});
  }

  private find(change: Partial<PlayerQuery>): Promise<void> {
    this.query = { ...this.query, ...change };
    this.latest = undefined;
    return this.read();
  }

  private async read(): Promise<void> {
    const turn = ++this.asked;
    const answer = await arena.ask('show-players', { key: this.hostKey, ...this.query });
    if (turn !== this.asked) return;
    this.refusal = answer.ok ? '' : answer.error.message;
    if (!answer.ok) return;
    const { shown, latest } = this;
    const isSeen = this.querySelector('details')?.open && shown?.players.length;
    if (!latest || !isSeen || orderOf(shown) === orderOf(answer)) this.shown = answer;
    this.latest = answer;
  }

  private readonly search = (event: SubmitEvent) => {
    event.preventDefault();
    void this.find({ search: this.querySelector('input')?.value.trim() ?? '' });
  };

  override render() {
    const { shown, latest, query } = this;
    const { counts } = latest ?? shown ?? {};
    const chip = (list: PlayerQuery['list']) => {
      const choose = () => {
        this.querySelector('form')?.reset();
        void this.find({ list, search: '' });
      };
      const isOn = !query.search && list === query.list;
      const count = (list === 'held' || list === 'removed') && counts?.[list];
      return html`<button class="chip" aria-pressed=${isOn} @click=${choose}>
        ${LISTS[list]} ${count ? formatCount(count) : nothing}
      </button>`;
    };
    return html`<details class="panel fold" @toggle=${() => this.find({})}>
      <summary>
        Players
        ${counts?.held ? html`<span class="tag warn">${counted(counts.held, 'nickname')} held</span>` : nothing}
      </summary>
      <div>
        <form role="search" @submit=${this.search}>
          <input
            class="field"
            type="search"
            aria-label="A player’s name"
            placeholder="A player’s name"
            maxlength="100"
            dir="auto"
          />
          <button class="button quiet">Find</button>
        </form>
        <div class="chips">${(Object.keys(LISTS) as PlayerQuery['list'][]).map(chip)}</div>
        <p class="muted list-news" role="status">${this.refusal || this.news()}</p>
        <ul class="rows host-rows">
          ${repeat(
            shown?.players ?? [],
            ({ playerId }) => playerId,
            (player) => this.entry(player),
          )}
        </ul>
      </div>
    </details>`;
  }

  private news() {
    const { shown, latest } = this;
    if (!shown || !latest) return 'Looking…';
    if (shown !== latest) {
      return html`This list has changed.
        <button class="link-button" @click=${() => this.find({})}>Show the latest</button>`;
    }
    const { players, total } = shown;
    if (total > players.length)
      return `${players.length} of ${formatCount(total)}. Search for others.`;
    return total > 0 ? counted(total, 'player') : 'Nobody.';
  }

  private entry(player: HostPlayer) {
    const { playerId, name, nickname, held, removed } = player;
    const { button } = this;
    const rename = html`<button class="button quiet" @click=${() => this.ask(renaming(player))}>
      Rename
    </button>`;
    const question = `Remove ${nickname ?? name}? They cannot play until you let them back. Their picks so far still count.`;
    return html`<li data-about=${JSON.stringify([playerId, nickname])}>
      <div>
        <bdi>${nickname ?? name}</bdi>
        <p class="muted">${notesOn(player)}</p>
      </div>
      <span class="chips">
        ${held && nickname ? button('Allow', { action: 'allow', playerId, nickname }) : nothing}
        ${this.nicknames ? rename : nothing}
        ${removed ? button('Let back', { action: 'let-back', playerId }) : button('Remove', { action: 'remove', playerId }, question)}
      </span>
    </li>`;
  }
}
