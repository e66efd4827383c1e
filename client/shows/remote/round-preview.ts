import { html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Side } from '../../../shared/ballots/choices.ts';
import { splitFiles } from '../../../shared/fights/seal.ts';
import type { HostRound } from '../../../shared/shows/hosting.ts';
import type { Corner } from '../../fights/corner.ts';
import '../../fights/fight-pair.ts';
import { Viewing } from '../../outputs/viewing.ts';
import { fetchBytes } from '../../platform/api.ts';
import { PageElement } from '../../platform/element.ts';

/** Every caption is laid out, since the audience will see each in turn. */
const answer = (side: Side, captions: string[]): Corner => ({
  unlettered: side === 'a' ? 'One answer' : 'The other answer',
  details: html`<ol class="muted" ?hidden=${captions.length === 0}>
    ${captions.map((caption) => html`<li><bdi>${caption}</bdi></li>`)}
  </ol>`,
});

/** A round's answers before it opens, with no names and no sides. It sends `skip` or `done`. */
@customElement('round-preview')
export class RoundPreview extends PageElement {
  @property({ attribute: false }) hostKey = '';
  @property({ attribute: false }) round!: HostRound;
  private readonly viewing = new Viewing();

  protected override firstUpdated(): void {
    this.querySelector('dialog')?.showModal();
  }

  override render() {
    const { fightId, kind, prompt } = this.round;
    const open = async () =>
      splitFiles(await fetchBytes('/api/v1/show-previews', { key: this.hostKey, fightId }));
    const send = (name: string) => () => this.dispatchEvent(new Event(name));
    return html`<dialog class="panel" aria-label="Preview" @close=${send('done')}>
      <div class="chips">
        <button class="button quiet" @click=${send('done')}>Close</button>
        <button class="button quiet" @click=${send('skip')}>Skip this round</button>
      </div>
      <h2 tabindex="0" dir="auto">${prompt}</h2>
      <p class="muted">Either of these may be side A.</p>
      <output-tools .kind=${kind} .viewing=${this.viewing}></output-tools>
      <fight-pair
        look="preview"
        .source=${{ kind, id: fightId, open }}
        .viewing=${this.viewing}
        .corner=${answer}
      ></fight-pair>
    </dialog>`;
  }
}
