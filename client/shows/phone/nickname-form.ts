import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { LONGEST_NICKNAME } from '../../../shared/shows/names.ts';
import type { Player } from '../../../shared/shows/protocol.ts';
import { PageElement } from '../../platform/element.ts';
import type { Seat } from './seat.ts';

/** Says what a nickname gives away before the player chooses one. */
@customElement('nickname-form')
export class NicknameForm extends PageElement {
  @property({ attribute: false }) seat!: Seat;
  @state() private refusal = '';

  constructor() {
    super();
    this.whileConnected(() => this.seat.subscribe(() => this.requestUpdate()));
  }

  private async choose(nickname: string): Promise<void> {
    this.refusal = await this.seat.chooseNickname(nickname);
    if (!this.refusal) this.querySelector('form')?.reset();
  }

  private readonly submit = (event: SubmitEvent) => {
    event.preventDefault();
    void this.choose(this.querySelector('input')?.value ?? '');
  };

  override render() {
    const { show, player } = this.seat.value;
    if (!show?.nicknames || !player) return nothing;
    const mayChoose = show.phase !== 'finale' && !player.namedByHost;
    if (show.phase === 'finale' && !player.nickname) return nothing;
    // An old refusal must not hide that the host has set the name.
    const refusal = player.namedByHost ? '' : this.refusal;
    return html`<section class="panel phone-panel">
      <h2>Your nickname</h2>
      ${mayChoose ? this.form() : nothing}
      <p class="muted" role="status">${refusal || this.standing(player)}</p>
      ${
        player.nickname
          ? html`<button class="button quiet" @click=${() => this.choose('')}>
              Go back to ${player.name}
            </button>`
          : nothing
      }
    </section>`;
  }

  private form() {
    return html`<p class="muted">
        Everyone who watches sees it, and if you are among the leaders, your score too. From that
        they can work out your guesses, and so most likely your picks. The published results never
        have your nickname.
      </p>
      <form @submit=${this.submit}>
        <input
          class="field"
          aria-label="Your nickname"
          placeholder="Up to ${LONGEST_NICKNAME} characters"
          required
          dir="auto"
          autocomplete="off"
        />
        <button class="button">Use it</button>
      </form>`;
  }

  private standing({ name, nickname, held, namedByHost }: Player) {
    const own = html`<bdi>${nickname ?? name}</bdi>`;
    if (namedByHost && nickname) return html`The host has set your name to ${own}.`;
    if (namedByHost) return html`You are ${own}, and the host has the say on any other name.`;
    if (held) return html`Only the host sees ${own} until they allow it. You are ${name} for now.`;
    return nickname ? html`You are ${own}.` : nothing;
  }
}
