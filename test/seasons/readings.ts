import { readFolder } from '../../shared/seasons/folder/drafts.ts';

export function folderInMemory(contents) {
  const files = Object.entries(contents).map(([path, text]) => [
    path,
    { size: text.length, read: async () => Buffer.from(text) },
  ]);
  return { name: 'My outputs', files: new Map(files) };
}

/** What a folder of these files is taken to hold, in a few lines. */
export async function reading(contents, options = {}) {
  const folder = folderInMemory(contents);
  const { drafts, problems, warnings } = await readFolder(folder, options);
  const lines = [];
  for (const { plan, outputs } of drafts) {
    for (const { competitor, prompt, file } of outputs) {
      const { name } = plan.competitors.find(({ id }) => id === competitor);
      const { text } = plan.promptSet.prompts.find(({ id }) => id === prompt);
      lines.push(
        `${plan.kind} | ${name} | ${text} | ${file ? Buffer.from(await folder.files.get(file).read()) : 'failed'}`,
      );
    }
  }
  return [
    ...lines.sort(),
    ...[...problems, ...warnings].map(({ file, message }) => `${file} ${message}`),
  ];
}
