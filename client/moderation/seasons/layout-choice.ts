import { html } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { Refusal } from '../../../shared/platform/errors.ts';
import {
  LAYOUT_NAMES,
  LAYOUTS,
  type Layout,
  type LayoutQuestion,
} from '../../../shared/seasons/folder/folder.ts';
import { decide } from '../dialogs.ts';

/** Lets a person overrule the layout that a folder's names suggest. */
export function layoutField(choose: (layout: Layout | undefined) => void) {
  const onChange = ({ target }: Event) =>
    choose(LAYOUTS.find((layout) => layout === (target as HTMLSelectElement).value));
  return html`<label class="labelled">
    Layout
    <select class="field" @change=${onChange}>
      <option value="">As the names show</option>
      ${LAYOUTS.map((layout) => html`<option value=${layout}>${LAYOUT_NAMES[layout]}</option>`)}
    </select>
  </label>`;
}

/** Takes the usual layout unasked, since the console shows what it read before any voter sees it. */
export function askLayout({ choices, usual }: LayoutQuestion): Promise<Layout> {
  if (usual) return Promise.resolve(usual);
  return new Promise((resolve, reject) => {
    // However the dialog goes, its fields leave the page. After a choice, that changes nothing.
    const onLeaving = (fields?: Element) => {
      if (!fields) reject(new Refusal('invalid', 'No layout was chosen. Nothing was changed.'));
    };
    decide({
      title: 'Which are the models?',
      explanation:
        'The names in this folder do not say. Voters see the prompts, and never the models.',
      field: html`<div class="stack" role="radiogroup" aria-label="Layout" ${ref(onLeaving)}>
        ${choices.map(
          ({ layout, outcome }) =>
            html`<label class="ticked">
              <input type="radio" name="layout" value=${layout} required />
              <span>${LAYOUT_NAMES[layout]}: <bdi class="muted">${outcome}</bdi></span>
            </label>`,
        )}
      </div>`,
      confirm: 'Read it this way',
      act: ({ layout }) => Promise.resolve(resolve(layout as Layout)),
    });
  });
}
