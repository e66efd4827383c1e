import { createInterface } from 'node:readline';
import { Refusal } from '../../shared/platform/errors.ts';
import type { Layout, LayoutQuestion } from '../../shared/seasons/folder/folder.ts';

/** Asks at the terminal, until it gets one of the choices or the input ends. */
export async function askLayout({ choices, usual }: LayoutQuestion): Promise<Layout> {
  console.error('The names in this folder do not say which are the models.');
  for (const [at, { layout, outcome }] of choices.entries())
    console.error(`  ${at + 1}. --layout ${layout}: ${outcome}`);
  const offered = usual ? ` [${choices.findIndex(({ layout }) => layout === usual) + 1}]` : '';
  const lines = createInterface({
    input: process.stdin,
    output: process.stderr,
    prompt: `Type the number of the right reading${offered}: `,
  });
  try {
    lines.prompt();
    for await (const line of lines) {
      const layout = line.trim() ? choices[Number(line) - 1]?.layout : usual;
      if (layout) return layout;
      lines.prompt();
    }
  } finally {
    lines.close();
  }
  console.error();
  throw new Refusal('invalid', 'No layout was chosen. Nothing was changed.');
}
