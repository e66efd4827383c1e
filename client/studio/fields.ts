import { html } from 'lit';

/** `choices` gives each value its label. */
export function choice(
  label: string,
  name: string,
  value: string,
  choices: Record<string, string>,
  width: 'wide' | '' = '',
) {
  return html`<label class=${width}>
    ${label}
    <select class="field" name=${name}>
      ${Object.entries(choices).map(
        ([each, text]) => html`<option value=${each} .selected=${each === value}>${text}</option>`,
      )}
    </select>
  </label>`;
}

export function wholeNumber(
  label: string,
  name: string,
  value: number,
  { least, most }: { least: number; most: number },
) {
  return html`<label>
    ${label}
    <input
      class="field"
      type="number"
      required
      name=${name}
      min=${least}
      max=${most}
      .value=${String(value)}
    />
  </label>`;
}

/** What the form that heard this event holds. */
export function valuesOf({ currentTarget }: Event): Record<string, string> {
  return Object.fromEntries(new FormData(currentTarget as HTMLFormElement)) as Record<
    string,
    string
  >;
}
