import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { roomIdOf, type RoomState } from '../../shared/protocol/studio.ts';
import { DELAY, SECONDS, type OverlayOptions } from '../../shared/studio/options.ts';
import { loading } from '../design/states.ts';
import { api, messageOf } from '../platform/api.ts';
import { PageElement } from '../platform/element.ts';
import { addresses, publicUrl } from '../sharing/addresses.ts';
import '../sharing/copy-field.ts';
import { saveFile } from '../sharing/save-file.ts';
import './control-desk.ts';
import { choice, valuesOf, wholeNumber } from './fields.ts';
import { launcherFor } from './launcher.ts';
import { findRoomKey, newRoomKey } from './room-key.ts';
import { Room } from './room.ts';

const LOCAL_HOST = /^(localhost$|\[::1\]$|(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+$)/;
const QR_PLACES = { right: 'Lower right', left: 'Lower left', off: 'Hidden' };

/** An overlay's preview, its controls, and what OBS needs. */
@customElement('overlay-studio')
export class OverlayStudio extends PageElement {
  @state() private problem = '';
  private readonly key = findRoomKey();
  private readonly room = new Room();

  constructor() {
    super();
    this.watch(this.room);
    this.watch(addresses);
    this.whileConnected(() => this.room.join(roomIdOf(this.key)));
    // A private link pasted over an open studio changes only the fragment, which loads nothing.
    this.whileConnected(() => {
      const reload = () => location.reload();
      addEventListener('hashchange', reload);
      return () => removeEventListener('hashchange', reload);
    });
  }

  override render() {
    const path = `/overlay?room=${roomIdOf(this.key)}`;
    const room = this.room.value;
    return html`
      <div class="studio-stage">
        <div class="overlay-preview">
          <iframe title="Preview of the overlay" src=${path}></iframe>
        </div>
        <p class="notice" role="alert" ?hidden=${!this.problem}>${this.problem}</p>
        ${
          room
            ? html`<control-desk class="panel" .room=${room} .send=${this.send}></control-desk>`
            : loading('Opening your room…')
        }
      </div>
      <div class="studio-side">
        ${this.setUp(location.origin + path)} ${room && this.options(room.direction.options)}
        ${this.privateLink()}
      </div>
    `;
  }

  private setUp(url: string) {
    const saveLauncher = () =>
      saveFile('blindpick-overlay.html', new Blob([launcherFor(url)], { type: 'text/html' }));
    const { hostname } = new URL(publicUrl());
    return html`<section class="panel">
      <h2>Add it to OBS</h2>
      <copy-field label="Overlay address" .text=${url}></copy-field>
      <p class="muted">
        Add a Browser source, 1920 × 1080, and paste this. If OBS may start before the arena,
        <button class="link-button" @click=${saveLauncher}>save the retry file</button> and choose
        it as the local file instead.
      </p>
      ${
        LOCAL_HOST.test(hostname)
          ? html`<p class="muted">
              <b>Viewers cannot reach ${hostname}.</b> The QR code needs the arena's
              <code>PUBLIC_URL</code> to be set.
            </p>`
          : nothing
      }
    </section>`;
  }

  private options({ channel, seconds, delay, qr }: OverlayOptions) {
    const save = (event: Event) => {
      event.preventDefault();
      if (!(event.currentTarget as HTMLFormElement).reportValidity()) return;
      void this.send({ action: 'configure', options: valuesOf(event) });
    };
    return html`<form class="panel options" @change=${save} @submit=${save}>
      <h2>Options</h2>
      <label>
        Twitch channel
        <input class="field" name="channel" placeholder="No chat vote" .value=${channel} />
      </label>
      ${choice('QR code', 'qr', qr, QR_PLACES)}
      ${wholeNumber('Seconds per fight', 'seconds', seconds, SECONDS)}
      ${wholeNumber('Stream delay, seconds', 'delay', delay, DELAY)}
      <p class="muted wide">
        Chat types A or B. Nobody can check who typed, so chat votes never enter the ratings. Picks
        through the QR code do.
      </p>
    </form>`;
  }

  private privateLink() {
    const startOver = () => {
      if (!confirm('The overlay in OBS will need its new address. Start a new room?')) return;
      newRoomKey();
      location.reload();
    };
    return html`<section class="panel">
      <copy-field
        secret
        label="Private room link"
        .text="${publicUrl()}/studio#${this.key}"
      ></copy-field>
      <p class="muted">
        Whoever opens it can drive your overlay: your phone, or a moderator. If it leaks,
        <button class="link-button" @click=${startOver}>start a new room</button>.
      </p>
    </section>`;
  }

  private readonly send = async (command: object): Promise<void> => {
    try {
      this.room.hear(await api<RoomState>('/studio/commands', { key: this.key, command }));
      this.problem = '';
    } catch (error) {
      this.problem = messageOf(error).replace(/^command\.options\.(\w+):/, 'The $1');
    }
  };
}
