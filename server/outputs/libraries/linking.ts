// Follows a page's addresses as a browser would, and says what the copy has in place of each.
import { Semaphore } from 'async-mutex';
import {
  markOf,
  MARKS,
  moduleName,
  type Edit,
  type Library,
} from '../../../shared/outputs/libraries.ts';
import { MEGABYTE } from '../../../shared/outputs/size.ts';
import { shortened } from '../../../shared/platform/text.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import type { Reference, Use } from '../markup/reference.ts';
import { LARGEST_MB } from './download.ts';
import { isFetchable, isLocal, isPlaceholder, loadsItsOwnParts, PAGE_ADDRESS } from './hosts.ts';
import { importResolver } from './import-maps.ts';
import type { ReadType } from './in-libraries.ts';
import { passesIntegrity } from './integrity.ts';
import { Unshowable, type Needs } from './references.ts';

const MOST_FILES = 400;
const LONGEST_ADDRESS = 8000;
const LARGEST_WRITTEN_MB = 64;
/** With one last download, this still ends before the console gives up on an upload. */
const PATIENCE_SECONDS = 80;

/** A page is not shown without these. It reads the same in another font, and with no sound. */
const NEEDED: Use[] = ['script', 'import', 'sheet', 'picture', 'frame'];

/** Fails to load, as the original's address would have, so that the page's own fallback runs. */
const NOWHERE = 'about:invalid';

/** What an address gave. The hash is null if its CDN has no such file. */
export interface Found {
  foundAt: string;
  hash: string | null;
  bytes: number;
  type: string;
}

export interface LibrarySource {
  find(url: URL): Promise<Found>;
  read(hash: string): Promise<Uint8Array>;
  referencesIn(hash: string, type: ReadType): Promise<Reference[]>;
}

export interface Linked {
  libraries: Library[];
  /** What to write for each of the page's references. */
  replacements: (string | undefined)[];
  /** The addresses that voters will not get: those beside the page, and those on other sites. */
  losses: { local: string[]; outside: string[] };
  warnings: string[];
  unshowable?: string;
}

const nameOf = ({ href }: URL) => shortened(href.replace(PAGE_ADDRESS, ''), 160);

/** The type of a file whose own addresses are followed. Mirrors are careless with types, so its use decides. */
function readTypeOf(use: Use, { foundAt, type }: Found): ReadType | undefined {
  const { pathname } = new URL(foundAt);
  if (use === 'sheet' || (use === 'import' && type === 'text/css')) return 'text/css';
  if (pathname.endsWith('.gltf')) return 'model/gltf+json';
  const isCode = use === 'script' || (use === 'import' && !type.endsWith('json'));
  return isCode ? 'text/javascript' : undefined;
}

/** Browsers know every other picture by its content. */
const plainTypeOf = ({ foundAt, type }: Found) =>
  /\.svg($|\?)/.test(foundAt) ? 'image/svg+xml' : type || 'application/octet-stream';

/** What takes the place of an address that has no library. */
function standInFor({ use, ranges }: Reference, url: URL | null | undefined, from: string) {
  if (use === 'self') return JSON.stringify(from);
  // A browser reports each font that the frame forbids, even one for which it has no use.
  if (url && ranges) return 'data:,';
  return url && (use === 'script' || use === 'sheet') ? NOWHERE : undefined;
}

class Linker {
  readonly libraries: Library[] = [];
  readonly losses: Linked['losses'] = { local: [], outside: [] };
  readonly warnings = new Set<string>();
  private readonly finds = new Map<string, Promise<Found>>();
  private readonly indexes = new Map<string, number>();
  /** The libraries whose own addresses are being followed. */
  private readonly open = new Set<number>();
  private readonly turns = new Semaphore(8);
  private readonly began = Date.now();
  private readonly resolveImport;
  private bytes = 0;

  constructor(
    private readonly needs: Needs,
    private readonly source: LibrarySource | undefined,
  ) {
    this.resolveImport = importResolver(needs.importMaps);
  }

  async follow(references: Reference[], from: string): Promise<(string | undefined)[]> {
    const urls = references.map((reference) => this.urlOf(reference, from));
    const wanted = references.map((reference, at) => this.fetchable(reference, urls[at]));
    // They are fetched together and then taken in order, so that the copy is the same every time.
    for (const url of wanted) if (url && this.source) void this.find(url, this.source);
    const replacements = [];
    for (const [at, reference] of references.entries()) {
      const url = wanted[at];
      const linked = url && this.source && (await this.link(reference, url, this.source));
      replacements.push(linked ?? standInFor(reference, urls[at], from));
    }
    return replacements;
  }

  stop(): void {
    this.turns.cancel();
  }

  /** Null for whatever would load nothing from outside the page. */
  private urlOf({ address, use, isOptional }: Reference, from: string): URL | null {
    if (/^(#|$)/.test(address)) return null;
    const url = use === 'import' ? this.resolveImport(address, from) : URL.parse(address, from);
    if (!url && !isOptional && use === 'import')
      this.warnings.add(`imports "${shortened(address, 60)}", which no import map names`);
    if (url?.protocol === 'data:' && use === 'frame')
      throw new Unshowable('embeds a document, which the sandbox for pages does not allow');
    return url && /^(https?|file):$/.test(url.protocol) ? url : null;
  }

  /** The address to fetch. For any other, it notes the loss, or gives up on the page. */
  private fetchable({ use, isOptional, ranges }: Reference, url?: URL | null): URL | undefined {
    const isShown = ([first, last]: [number, number]) =>
      this.needs.characters.some((point) => point >= first && point <= last);
    if (!url || (ranges && !ranges.some(isShown))) return undefined;
    if (url.href.length > LONGEST_ADDRESS)
      throw new Unshowable(`has an address of over ${LONGEST_ADDRESS} characters`);
    if (isLocal(url)) return void this.losses.local.push(nameOf(url));
    if (use === 'frame') throw new Unshowable(`shows ${nameOf(url)} in a frame`);
    if (use === 'family') {
      if (isOptional) return undefined;
      throw new Unshowable(`puts addresses together from ${nameOf(url)} as it runs`);
    }
    if (!isFetchable(url)) {
      const isNeeded = NEEDED.includes(use) && !(use === 'picture' && isPlaceholder(url));
      if (isOptional || !isNeeded) return void this.losses.outside.push(url.href);
      throw new Unshowable(
        `needs files from ${url.host}, a host that the arena does not fetch from`,
      );
    }
    if (['script', 'import'].includes(use) && loadsItsOwnParts(url))
      throw new Unshowable(`needs ${nameOf(url)}, which fetches more files as it runs`);
    return new URL(`https://${url.host}${url.pathname}${url.search}`);
  }

  private find(url: URL, source: LibrarySource): Promise<Found> {
    let found = this.finds.get(url.href);
    if (found) return found;
    if (this.finds.size >= MOST_FILES)
      throw new Unshowable(`needs over ${MOST_FILES} files from other sites`);
    this.finds.set(url.href, (found = this.turns.runExclusive(() => this.fetch(url, source))));
    // The failure is thrown when this file's turn to be linked comes.
    found.catch(() => undefined);
    return found;
  }

  private async fetch(url: URL, source: LibrarySource): Promise<Found> {
    const checkBytes = () => {
      if (this.bytes <= LARGEST_MB * MEGABYTE) return;
      throw new Unshowable(`needs over ${LARGEST_MB} MB of files from other sites`);
    };
    checkBytes();
    if (Date.now() - this.began > PATIENCE_SECONDS * SECOND)
      throw new Unshowable(`needs files that took over ${PATIENCE_SECONDS} s to fetch`);
    const found = await source.find(url).catch((error: unknown) => {
      if (!(error instanceof Unshowable)) throw error;
      throw new Unshowable(`needs ${nameOf(url)}, which ${error.message}`);
    });
    this.bytes += found.bytes;
    checkBytes();
    return found;
  }

  private async link(reference: Reference, url: URL, source: LibrarySource) {
    const { use, integrity, isOptional } = reference;
    const found = await this.find(url, source);
    if (!found.hash) {
      if (!isOptional) this.warnings.add(`names ${nameOf(url)}, which does not exist`);
      return undefined;
    }
    if (integrity && !passesIntegrity(await source.read(found.hash), integrity)) {
      this.warnings.add(`has an integrity attribute that makes browsers refuse ${nameOf(url)}`);
      return undefined;
    }
    const index = await this.add({ ...found, hash: found.hash }, use, source);
    // A file cannot be written into itself. Browsers pass over a circle of style sheets too.
    if (use !== 'import') return this.open.has(index) ? NOWHERE : markOf(index);
    (this.libraries[index] as Library).isImported = true;
    return moduleName(index);
  }

  private async add(found: Found & { hash: string }, use: Use, source: LibrarySource) {
    const readType = readTypeOf(use, found);
    const key = `${readType} ${found.foundAt}`;
    const known = this.indexes.get(key);
    if (known !== undefined) return known;
    const type = readType?.startsWith('text/') ? `${readType};charset=utf-8` : plainTypeOf(found);
    const library: Library = { sha256: found.hash, bytes: found.bytes, type };
    const index = this.libraries.push(library) - 1;
    this.indexes.set(key, index);
    if (!readType) return index;

    this.open.add(index);
    // A style sheet names every picture that it has a class for, and a page uses few of them.
    const references = (await source.referencesIn(found.hash, readType)).map((each) =>
      readType === 'text/css' && each.use === 'picture' ? { ...each, isOptional: true } : each,
    );
    const replacements = await this.follow(references, found.foundAt);
    this.open.delete(index);
    const edits = references.flatMap(({ start, end }, at): Edit[] =>
      replacements[at] ? [[start, end, replacements[at]]] : [],
    );
    if (edits.length > 0) library.edits = edits;
    return index;
  }
}

/** With no source, it fetches nothing, and tells only what the addresses themselves show. */
export async function link(needs: Needs, source?: LibrarySource): Promise<Linked> {
  const linker = new Linker(needs, source);
  const { libraries, losses } = linker;
  try {
    const replacements = await linker.follow(needs.references, needs.base);
    return { libraries, replacements, losses, warnings: [...linker.warnings].slice(0, 5) };
  } catch (error) {
    if (!(error instanceof Unshowable)) throw error;
    return { libraries: [], replacements: [], losses, warnings: [], unshowable: error.message };
  } finally {
    linker.stop();
  }
}

/** Says so if a voter's browser would have to hold too much: it writes a library out at each mark. */
export function overWrittenSize(page: string, libraries: Library[]): string | undefined {
  const sizes: number[] = [];
  const inMarks = (text: string): number =>
    [...text.matchAll(MARKS)].reduce((sum, [, index]) => sum + sizeOf(Number(index)), 0);
  function sizeOf(index: number): number {
    const { bytes = 0, edits = [] } = libraries[index] ?? {};
    // Base64 takes four characters for three bytes.
    return (sizes[index] ??= (4 / 3) * (bytes + inMarks(edits.join())));
  }
  const imported = libraries.map(({ isImported }, index) => (isImported ? markOf(index) : ''));
  if (inMarks(page + imported.join()) <= LARGEST_WRITTEN_MB * MEGABYTE) return undefined;
  return `would be over ${LARGEST_WRITTEN_MB} MB with its files from other sites written into it`;
}
