import { html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { Refusal } from '../../../shared/platform/errors.ts';
import {
  LAYOUT_NAMES,
  LAYOUTS,
  type Layout,
  type LayoutQuestion,
} from '../../../shared/seasons/folder/folder.ts';
import { PageElement } from '../../platform/element.ts';
import { closeDialog, showDialog } from '../dialogs.ts';
import { smallButton } from '../forms.ts';

/** Lets a person overrule the layout that a folder's names suggest. */
export function layoutField(choose: (layout: Layout | undefined) => void) {
  const onChange = ({ target }: Event) =>
    choose(LAYOUTS.find((layout) => layout === (target as HTMLSelectElement).value));
  return html`<label class="labelled">
    A folder's layout
    <select class="field" @change=${onChange}>
      <option value="">As the names show</option>
      ${LAYOUTS.map((layout) => html`<option value=${layout}>${LAYOUT_NAMES[layout]}</option>`)}
    </select>
  </label>`;
}

/** Sends `answer` with the layout that is chosen, and with none once it leaves the page. */
@customElement('layout-question')
export class LayoutQuestionElement extends PageElement {
  @property({ attribute: false }) choices: LayoutQuestion['choices'] = [];

  constructor() {
    super();
    this.whileConnected(() => () => this.answer(null));
  }

  private answer(layout: Layout | null): void {
    this.dispatchEvent(new CustomEvent('answer', { detail: layout }));
  }

  override render() {
    const choose = (layout: Layout) => {
      this.answer(layout);
      closeDialog();
    };
    return html`<div class="stack">
      <h2 id="dialog-title">Which are the models?</h2>
      <p class="muted">The names in this folder do not say, and voters will see the prompts.</p>
      ${this.choices.map(
        ({ layout, outcome }) =>
          html`<div class="panel spread">
            <p>${outcome}</p>
            ${smallButton(`Read as ${LAYOUT_NAMES[layout]}`, () => choose(layout))}
          </div>`,
      )}
      <div class="row">${smallButton('Cancel', closeDialog)}</div>
    </div>`;
  }
}

/** Takes the usual layout unasked, since the console shows what it read before any voter sees it. */
export async function askLayout({ choices, usual }: LayoutQuestion): Promise<Layout> {
  if (usual) return usual;
  const { detail: layout } = await new Promise<CustomEvent<Layout | null>>((resolve) =>
    showDialog(html`<layout-question .choices=${choices} @answer=${resolve}></layout-question>`),
  );
  if (!layout) throw new Refusal('invalid', 'No layout was chosen. Nothing was changed.');
  return layout;
}
