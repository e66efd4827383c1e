import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import { bySide, SIDES, type Side } from '../../../shared/ballots/choices.ts';
import { counted, plainLine, shortened } from '../../../shared/platform/text.ts';
import { kindOf } from '../../../shared/seasons/plan.ts';
import '../../ballots/voting.css';
import { promptHeading } from '../../design/prompt-heading.ts';
import { empty, whenLoaded } from '../../design/states.ts';
import '../../fights/fight-pair.ts';
import { servedPair } from '../../fights/pair-source.ts';
import { Viewing } from '../../outputs/viewing.ts';
import { PageElement } from '../../platform/element.ts';
import { admin, entryList } from '../forms.ts';
import { DraftTour, type Contents, type Stop } from './draft-tour.ts';
import { stepButton } from './season-steps.ts';
import './draft-preview.css';

const backToSeasons = () => (location.hash = 'seasons');

const valueOf = ({ target }: Event) => (target as HTMLSelectElement).value;

/** A draft's outputs two at a time, as voters will get them. It has no ballot. */
@customElement('draft-preview')
export class DraftPreview extends PageElement {
  @property() seasonId = '';
  /** Set once the admin has moved from the first pair. */
  @state() private stop: Stop | undefined;
  @state() private listsFailures = false;
  private readonly viewing = new Viewing();
  private readonly tour = new Task(this, {
    args: () => [this.seasonId],
    task: async ([id]) => new DraftTour(await admin<Contents>(`/seasons/${id}`)),
  });

  override render() {
    const page = whenLoaded(this.tour, (tour) => this.page(tour));
    return this.tour.value ? page : [html`<h1 class="unseen">Preview</h1>`, page];
  }

  private page(tour: DraftTour) {
    const { plan, status } = tour.contents;
    const title = html`<bdi>${plan.title}</bdi>`;
    if (status !== 'draft') {
      const link = html`<a href="/seasons/${plan.id}">Go to the season.</a>`;
      return html`<h1>${title}</h1>
        ${empty(html`It is ${status}, and only a draft has a preview. ${link}`)}`;
    }
    const stop = this.stop ?? tour.stopAt(0);
    return html`<div class="spread" data-about=${plan.id}>
        <div>
          <p class="lead-line">${title} <span class="tag">draft</span></p>
          <p class="muted fine">As voters will see it, but with names and no ballot.</p>
        </div>
        <div class="row">
          ${tour.missing === 0 ? stepButton('Open', plan, backToSeasons) : nothing}
          ${stepButton('Delete', plan, backToSeasons)}
        </div>
      </div>
      ${this.failures(tour)} ${this.choosers(tour, stop)} ${this.stage(tour, stop)}
      ${entryList(
        tour.absentFrom(stop.at).map(
          ({ name, cause }) =>
            html`<li dir="auto">
              <b><bdi>${name}</bdi></b
              >: ${cause}
            </li>`,
        ),
      )}`;
  }

  /** The list is drawn only while it is open, since it can run to thousands. */
  private failures(tour: DraftTour) {
    const { failures, missing } = tour;
    const lacking = missing > 0 && `${counted(missing, 'output')} missing`;
    if (failures.length === 0) return html`<p class="muted">${lacking || 'No failures'}.</p>`;
    const entry = ({ at, name, cause }: (typeof failures)[number]) =>
      html`<li>
        <button class="link-button" @click=${() => this.show(tour.stopAt(at))}>
          <bdi>${name}</bdi>, prompt ${at + 1}
        </button>
        <p class="muted fine" dir="auto">${cause}</p>
      </li>`;
    const list = () => (this.listsFailures ? entryList(failures.map(entry)) : nothing);
    return html`<details
      .open=${this.listsFailures}
      @toggle=${({ newState }: ToggleEvent) => (this.listsFailures = newState === 'open')}
    >
      <summary>
        ${counted(failures.length, 'failure')}, left out of the vote${lacking ? `. ${lacking}` : ''}
      </summary>
      ${guard([tour, this.listsFailures], list)}
    </details>`;
  }

  private show(stop: Stop | undefined): void {
    this.stop = stop ?? this.stop;
    this.listsFailures = false;
  }

  private choosers(tour: DraftTour, stop: Stop) {
    const options = () =>
      tour.prompts.map(
        ({ text }, at) =>
          html`<option value=${at}>${at + 1}. ${shortened(plainLine(text), 80)}</option>`,
      );
    const model = (side: Side) =>
      html`<label class="labelled">
        Side ${side.toUpperCase()}
        <select
          class="field"
          @change=${(event: Event) => this.show(tour.withModel(stop, side, valueOf(event)))}
        >
          ${tour.shownOn(stop.at).map((id) => html`<option value=${id} .selected=${live(id === stop[side])}>${tour.nameOf(id)}</option>`)}
        </select>
      </label>`;
    const step = (label: string, to: Stop | undefined) =>
      html`<button class="button small quiet" ?disabled=${!to} @click=${() => this.show(to)}>
        ${label}
      </button>`;
    return html`<div class="choosers">
      <label class="labelled">
        Prompt ${stop.at + 1} of ${tour.prompts.length}
        <select
          class="field"
          name="prompt"
          @change=${(event: Event) => this.show(tour.stopAt(Number(valueOf(event)), stop))}
        >
          ${guard([tour], options)}
        </select>
      </label>
      ${SIDES.map((side) => (stop[side] ? model(side) : html`<span></span>`))}
      <div class="row">
        ${step('Back', tour.step(stop, -1))} ${step('Next pair', tour.step(stop, 1))}
        ${step('Next prompt', stop.at + 1 < tour.prompts.length ? tour.stopAt(stop.at + 1, stop) : undefined)}
      </div>
    </div>`;
  }

  protected override updated(): void {
    const prompts = this.querySelector<HTMLSelectElement>('select[name=prompt]');
    if (prompts) prompts.selectedIndex = this.stop?.at ?? 0;
  }

  private stage(tour: DraftTour, stop: Stop) {
    const { plan } = tour.contents;
    const { id: promptId = '', text = '' } = tour.prompts[stop.at] ?? {};
    const kind = kindOf(plan);
    const paths = bySide(
      (side) => `/api/v1/admin/seasons/${plan.id}/preview/${stop[side] ?? stop.a}/${promptId}`,
    );
    const pair = html`<fight-pair
      noun="Output"
      .source=${servedPair(kind, paths)}
      .sides=${SIDES.filter((side) => stop[side])}
      .viewing=${this.viewing}
      .corner=${(side: Side) => ({ name: tour.nameOf(stop[side] ?? '') })}
    ></fight-pair>`;
    return html`${stop.a && !stop.b ? html`<p class="notice">This output has no rival, so voters will not see it.</p>` : nothing}
      <div class="duel">
        <div class="duel-head">
          ${keyed(promptId, promptHeading(text))}
          <div class="duel-tools">
            <output-tools .kind=${kind} .viewing=${this.viewing}></output-tools>
          </div>
        </div>
        ${stop.a ? keyed(paths.a + paths.b, pair) : empty('No output of this prompt can be shown.')}
      </div>`;
  }
}
