import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { instructions } from '../../../shared/fights/making/instructions.ts';
import type { BuildLimits } from '../../../shared/fights/making/limits.ts';
import { readPaste } from '../../../shared/fights/making/pasting.ts';
import type { Rules } from '../../../shared/duels/rules.ts';
import { replayBuild } from '../../../shared/outputs/voxels/build.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import { firstSpellings, isSameName } from '../../../shared/platform/names.ts';
import { counted, plainLine } from '../../../shared/platform/text.ts';
import '../../design/copy-field.ts';
import { Orbit } from '../../outputs/orbit.ts';
import '../../outputs/voxels/build-view.ts';
import '../../outputs/playback-controls.ts';
import { Playback } from '../../outputs/playback.ts';
import { api, messageOf } from '../../platform/api.ts';
import { PageElement } from '../../platform/element.ts';
import { Draft, FormDraft, keptIn } from '../drafts.ts';
import { latest, Submission } from '../forms.ts';
import { textField } from './fields.ts';
import { draft } from './pasted-edition.ts';

const asked = new Draft('paste prompt', '');
const typed = new FormDraft('paste');

const valueOf = ({ target }: Event) => (target as HTMLInputElement).value;

/** Builds from any chat window: a prompt to copy there, and its answer pasted back. */
@customElement('paste-page')
export class PastePage extends PageElement {
  private readonly orbit = new Orbit();
  private readonly playback = new Playback(() => Date.now());
  private readonly rules = this.load(() => api<Rules>('/rules'));
  private readonly preview = new Task(this, {
    args: () => [typed.value.answer ?? '', this.rules.value?.limits] as const,
    task: ([answer, limits]) => {
      if (!answer.trim() || !limits) return undefined;
      const pasted = readPaste(answer, limits);
      return { ...pasted, stages: replayBuild(pasted.calls).stages };
    },
    onComplete: (build) => {
      if (!build) return;
      this.playback.begin(build.stages.length);
      this.playback.seek(1);
    },
  });
  private readonly submission = new Submission(this, async ({ model = '' }) => {
    // An answer that cannot be read says why in the preview's place.
    const readable = await this.preview.taskComplete.catch(() => undefined);
    if (!readable) throw new Refusal('invalid', 'There is no build to add yet.');
    this.add(firstSpellings(draft.value.map((each) => each.model))(plainLine(model)));
  });

  constructor() {
    super();
    this.watch(asked);
    this.watch(typed);
    this.whileConnected(() => () => this.playback.pause());
  }

  private add(model: string): void {
    const [prompt, build] = [plainLine(asked.value), this.preview.value];
    if (!prompt || !model || !build) {
      throw new Refusal('invalid', "A build needs a prompt, the model's name and its answer.");
    }
    if (draft.value.some((each) => each.prompt === prompt && isSameName(each.model, model))) {
      throw new Refusal('conflict', `${model} has a build for this prompt already.`);
    }
    draft.change([...draft.value, { prompt, model, calls: build.calls, blocks: build.blocks }]);
  }

  override render() {
    return html`<h1>Paste a build</h1>
      ${latest(this.rules, ({ limits }) => [this.ask(limits), this.form()])}
      <pasted-edition></pasted-edition>`;
  }

  private ask(limits: BuildLimits) {
    const prompt = plainLine(asked.value);
    const text = instructions(prompt, limits, 'paste');
    return html`<section class="panel stack">
      <h2>1. Ask any chat window</h2>
      <label class="labelled">
        What to build
        <input
          class="field"
          maxlength="280"
          placeholder="A lighthouse in a storm"
          .value=${asked.value}
          @input=${(event: Event) => asked.change(valueOf(event))}
        />
      </label>
      ${
        prompt
          ? html`<copy-field label="The prompt to copy" .text=${text}></copy-field>
              <details>
                <summary>Read it</summary>
                <pre class="wrapped">${text}</pre>
              </details>`
          : nothing
      }
    </section>`;
  }

  private form() {
    return html`<form class="panel stack" ${keptIn(typed)} @submit=${this.submission.submit}>
      <h2>2. Paste what it answers</h2>
      ${textField('model', "The model's name, as voters will see it", { required: true })}
      <label class="labelled">
        Its whole answer
        <textarea class="field" name="answer" rows="6" required spellcheck="false"></textarea>
      </label>
      ${this.preview.render({
        error: (error) => html`<p class="notice" role="status">${messageOf(error)}</p>`,
        complete: (build) =>
          build &&
          html`<div class="previewed">
              <build-view
                label="The pasted build"
                .stages=${build.stages}
                .playback=${this.playback}
                .orbit=${this.orbit}
              ></build-view>
            </div>
            <playback-controls .playback=${this.playback}></playback-controls>
            <p role="status">
              ${counted(build.blocks, 'block')} in ${counted(build.stages.length, 'stage')}.
            </p>
            ${build.warnings.map((warning) => html`<p class="failure fine">${warning}</p>`)}`,
      })}
      <div class="row"><button class="button small">Add to the edition</button></div>
      ${this.submission.problem}
    </form>`;
  }
}
