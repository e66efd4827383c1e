import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { KINDS } from '../../../shared/outputs/kinds.ts';
import { packBatch } from '../../../shared/outputs/batches.ts';
import { counted } from '../../../shared/platform/text.ts';
import { readFolder } from '../../../shared/seasons/folder/drafts.ts';
import type { Layout } from '../../../shared/seasons/folder/folder.ts';
import { Submitter, type Courier } from '../../../shared/seasons/folder/submitting.ts';
import { describeFailures, type SeasonState } from '../../../shared/seasons/protocol.ts';
import { sampleTag } from '../../design/states.ts';
import { PageElement } from '../../platform/element.ts';
import { Store } from '../../platform/store.ts';
import { admin, entryList, failureLines, latest, type Line } from '../forms.ts';
import { dropped, fileChooser, folderOf, type Listed } from './dropped-folder.ts';
import { layoutField } from './layout-choice.ts';
import { stepButton, type Step } from './season-steps.ts';

const LINES_SHOWN = 100;

/** An upload goes on while another tab is open, and its report waits here. */
const upload = new Store<{ step?: string; outcome?: { good: boolean; lines: Line[] } }>({});

/** Takes a folder of outputs as a draft, and lists the seasons with the steps that each can take. */
@customElement('seasons-desk')
export class SeasonsDesk extends PageElement {
  @state() private hovering = false;
  private keepGoing = false;
  private layout?: Layout;
  private readonly upload = this.watch(upload);
  private readonly seasons = new Task(this, {
    args: () => [this.upload.value.outcome],
    task: () => admin<{ seasons: SeasonState[] }>('/seasons'),
  });

  private readonly courier: Courier = {
    send: admin,
    check: (kind, files) => admin(`/outputs/${kind}/batch/check`, packBatch(files)),
    atOnce: 3,
    onStep: (doing, done, total) =>
      (upload.value = { step: `${doing} ${done} of ${total}. Keep the console open.` }),
  };

  private async take(listing: Listed[] | Promise<Listed[]>): Promise<void> {
    if (upload.value.step) return;
    upload.value = { step: 'Reading the folder…' };
    try {
      const folder = folderOf(await listing);
      const submitter = new Submitter(folder, this.courier, { keepGoing: this.keepGoing });
      const reading = await readFolder(folder, { layout: this.layout });
      const states = await submitter.submit(reading);
      const made = states.map(({ title, status }) =>
        status === 'draft' ? `${title} is ready to open.` : `${title} is open already.`,
      );
      const warnings = submitter.warnings.map(
        ({ file, message }) => `Warning: ${file} ${message}.`,
      );
      const lines = [...made, reading.account, ...warnings.sort(), submitter.advice];
      upload.value = { outcome: { good: true, lines: lines.flatMap((line) => line ?? []) } };
    } catch (error) {
      upload.value = { outcome: { good: false, lines: failureLines(error) } };
    }
  }

  private readonly onDrag = (event: DragEvent) => {
    event.preventDefault();
    this.hovering = event.type === 'dragover';
    if (event.type === 'drop' && event.dataTransfer) void this.take(dropped(event.dataTransfer));
  };

  private readonly afterStep = () => {
    upload.value = { step: upload.value.step };
    return this.seasons.run();
  };

  override render() {
    const chooser = (label: string, wanted: 'file' | 'folder') =>
      fileChooser(label, wanted, (listed) => this.take(listed), { disabled: !!upload.value.step });
    return html`<h1>Seasons</h1>
      <section
        class="panel stack drop-zone"
        ?data-hovering=${this.hovering}
        @dragover=${this.onDrag}
        @dragleave=${this.onDrag}
        @drop=${this.onDrag}
      >
        <h2>Drop a folder of outputs here</h2>
        <p class="muted">
          It holds <code>MODEL/PROMPT.ext</code>, <code>PROMPT/MODEL.ext</code> or just
          <code>MODEL.ext</code>, as drawings, images, pages, text, GLBs or voxel builds, and may
          add <code>prompts.csv</code>. An answer file for each model works too, as does a CSV or
          JSON Lines file of prompt, model and output.
        </p>
        <div class="row">
          ${chooser('Choose a folder', 'folder')} ${chooser('Choose a table', 'file')}
        </div>
        ${layoutField((layout) => (this.layout = layout))}
        <label class="ticked">
          <input
            type="checkbox"
            @change=${({ target }: Event) => (this.keepGoing = (target as HTMLInputElement).checked)}
          />
          Record a broken file as a failure, instead of stopping
        </label>
        <p role="status">${upload.value.step}</p>
        ${this.report()}
      </section>
      ${latest(this.seasons, ({ seasons }) =>
        entryList(seasons.map((season) => this.entry(season))),
      )}`;
  }

  private report() {
    const { outcome } = upload.value;
    if (!outcome) return nothing;
    const { good, lines } = outcome;
    const shown =
      lines.length > LINES_SHOWN ? [...lines.slice(0, LINES_SHOWN), '…', lines.at(-1)] : lines;
    return html`<div class="notice ${good ? 'good' : ''}" role=${good ? 'status' : 'alert'}>
      ${shown.map((line) => html`<p dir="auto">${line}</p>`)}
    </div>`;
  }

  private entry(season: SeasonState) {
    const { id, title, status, kind, sample, missing } = season;
    const facts = [
      KINDS[kind].plural,
      `${counted(season.competitors, 'competitor')} on ${counted(season.prompts, 'prompt')}`,
      describeFailures(season),
      status === 'draft' ? `${missing.length} missing` : counted(season.ballots, 'ballot'),
    ];
    const step = (name: Step) => stepButton(name, season, this.afterStep);
    return html`<li class="spread" data-about=${id}>
      <div>
        <p class="lead-line">
          ${status === 'draft' ? html`<bdi>${title}</bdi>` : html`<a href="/seasons/${id}"><bdi>${title}</bdi></a>`}
        </p>
        <p class="row muted fine">
          <span class="tag ${status === 'open' ? 'good' : ''}">${status}</span>
          ${sample ? sampleTag : nothing} <code>${id}</code> ${facts.join(' · ')}
        </p>
      </div>
      <div class="row">
        ${status === 'draft' ? html`<a class="button small quiet" href="#seasons/${id}">Preview</a>` : nothing}
        ${status === 'draft' && missing.length === 0 ? step('Open') : nothing}
        ${status === 'draft' ? step('Delete') : nothing}
        ${status === 'open' ? step('Close') : nothing}
      </div>
    </li>`;
  }
}
