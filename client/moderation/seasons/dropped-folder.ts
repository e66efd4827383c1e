import { html } from 'lit';
import { Refusal } from '../../../shared/platform/errors.ts';
import { counted } from '../../../shared/platform/text.ts';
import { isStray, MOST_FILES, type Folder } from '../../../shared/seasons/folder/folder.ts';
import { askLayout } from './layout-choice.ts';

export type Listed = [path: string, file: File];

async function filesUnder(entry: FileSystemEntry, found: Listed[]): Promise<void> {
  if (isStray(entry.name)) return;
  if (found.length > MOST_FILES)
    throw new Refusal('too-large', `That is over ${counted(MOST_FILES, 'file')}.`);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return void found.push([entry.fullPath.slice(1), file]);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // The reader gives a hundred entries at a time, and then none.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    for (const inner of batch) await filesUnder(inner, found);
  }
}

/** Lists a drop's files. Call it within the drop's event, since its items are gone after that. */
export async function dropped({ items }: DataTransfer): Promise<Listed[]> {
  const found: Listed[] = [];
  for (const entry of [...items].flatMap((item) => item.webkitGetAsEntry() ?? []))
    await filesUnder(entry, found);
  return found;
}

export function fileChooser(
  label: string,
  wanted: 'file' | 'files' | 'folder',
  take: (listed: Listed[]) => unknown,
  { disabled = false } = {},
) {
  const onChange = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const files = [...(input.files ?? [])];
    // The input is emptied so that the same file, once mended, can be chosen again.
    input.value = '';
    take(files.map((file) => [file.webkitRelativePath || file.name, file]));
  };
  return html`<label class="button small quiet chooser">
    ${label}
    <input
      class="unseen"
      type="file"
      ?multiple=${wanted === 'files'}
      ?webkitdirectory=${wanted === 'folder'}
      ?disabled=${disabled}
      @change=${onChange}
    />
  </label>`;
}

/** One folder, the models' folders side by side, or a table by itself. */
export function folderOf(listed: Listed[]): Folder {
  const [top = '', ...otherTops] = new Set(listed.map(([path]) => path.split('/')[0]));
  const isOneFolder = otherTops.length === 0 && listed.every(([path]) => path.includes('/'));
  const files = listed
    .map(([path, file]) => {
      const read = async () => new Uint8Array(await file.arrayBuffer());
      return [isOneFolder ? path.slice(top.length + 1) : path, { size: file.size, read }] as const;
    })
    .filter(([path]) => !isStray(path))
    .sort(([one], [other]) => (one < other ? -1 : 1));
  const name = isOneFolder ? top : otherTops.length === 0 ? top.replace(/\.\w+$/, '') : 'Outputs';
  return { name, files: new Map(files), askLayout };
}
