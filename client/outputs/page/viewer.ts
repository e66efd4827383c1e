import { Task } from '@lit/task';
import { html } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { whenLoaded } from '../../design/states.ts';
import { PageElement } from '../../platform/element.ts';
import { scriptOf } from '../output-frame.ts';
import { textOf, type Exhibit, type Viewer } from '../viewer.ts';
import type { Viewing } from '../viewing.ts';
import { askForRoom, roomIn } from './fitting.ts';
import { withLibraries } from './libraries.ts';
import { settleIn } from './prelude.ts';
import './page-view.css';

const WIDTHS = { phone: 390, desktop: 1200 };

/** Unless a width is chosen, a page takes its pane's, so that nothing in it is shrunk. */
function widthOf({ switched, unattended }: Viewing, paneWidth: number, asked: number): number {
  // A room reads a big screen as if it were a laptop's, enlarged.
  const enlarged = paneWidth * Math.min(1, WIDTHS.desktop / innerWidth);
  if (unattended) return Math.max(enlarged, WIDTHS.phone, Math.min(asked, WIDTHS.desktop));
  if (switched.value === undefined) return Math.max(paneWidth, WIDTHS.phone);
  return switched.value ? WIDTHS.desktop : WIDTHS.phone;
}

function widthButton(label: string, isDesktop: boolean, { switched }: Viewing) {
  const on = switched.value === isDesktop;
  return html`<button
    class="button quiet switch ${isDesktop ? '' : 'phone-width'}"
    aria-pressed=${on}
    @click=${() => (switched.value = on ? undefined : isDesktop)}
  >
    ${label}
  </button>`;
}

/** A page that runs and can be used, scaled to its pane if it is laid out at another width. */
@customElement('page-view')
export class PageView extends PageElement {
  @property({ attribute: false }) exhibit!: Exhibit;
  @state() private paneWidth = 0;
  @state() private askedWidth = 0;
  private wasSized = false;

  private readonly page = new Task(this, {
    args: () => [this.exhibit.copy],
    task: async ([copy]) => {
      const first =
        scriptOf(settleIn) + (this.exhibit.viewing.unattended ? scriptOf(askForRoom) : '');
      return `<base href="about:srcdoc">${first}${await withLibraries(textOf(copy))}`;
    },
  });

  constructor() {
    super();
    this.whileConnected(() => {
      // A page could hand the focus back in mid-word, and the next A or B would be a vote.
      this.toggleAttribute('data-takes-keys', true);
      const sizes = new ResizeObserver(() => (this.paneWidth = this.clientWidth));
      sizes.observe(this);
      return () => sizes.disconnect();
    });
    this.whileConnected(() => {
      addEventListener('message', this.makeRoom);
      return () => removeEventListener('message', this.makeRoom);
    });
  }

  private readonly makeRoom = (message: MessageEvent): void => {
    const room = roomIn(message, this.querySelector('iframe'));
    if (!room) return;
    const forHeight = (room.height * this.clientWidth) / this.clientHeight || 0;
    this.askedWidth = Math.max(this.askedWidth, room.width, forHeight);
  };

  override render() {
    this.wasSized ||= this.paneWidth > 0;
    if (!this.wasSized) return undefined;
    const { label, viewing } = this.exhibit;
    const width = widthOf(viewing, this.paneWidth, this.askedWidth);
    const scale = Math.min(viewing.unattended ? Infinity : 1, this.paneWidth / width);
    return whenLoaded(
      this.page,
      (page) =>
        html`<output-frame
          .page=${page}
          .label=${label}
          .viewing=${viewing}
          .style=${`--width: ${width}px; --scale: ${scale}`}
        ></output-frame>`,
    );
  }
}

export default {
  draw: (exhibit) => html`<page-view .exhibit=${exhibit}></page-view>`,
  tools: (viewing) => [
    widthButton('Phone width', false, viewing),
    widthButton('Desktop width', true, viewing),
  ],
  hint: 'Try both pages.',
  flat: true,
} satisfies Viewer;
