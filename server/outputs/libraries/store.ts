import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { MINUTE } from '../../../shared/platform/time.ts';
import { openBlobs } from '../../platform/blobs/blobs.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Reference } from '../markup/reference.ts';
import type { Preparer } from '../preparer.ts';
import { download, Silence } from './download.ts';
import type { ReadType } from './in-libraries.ts';
import type { Found, LibrarySource } from './linking.ts';

declare module '../../platform/database/database.ts' {
  interface Tables {
    /** An address may be longer than an index allows, so its hash is the key. */
    libraries: Found & { addressHash: string; address: string };
  }
}

/** Keeps for good what each address first gave, so that a page's copy always comes out the same. */
export class LibraryStore {
  private readonly underWay = new Map<string, Promise<Found>>();
  /** Or each page of an import would wait anew for a host that a firewall hides. */
  private readonly silent = new LRUCache<string, Silence>({ max: 100, ttl: MINUTE / 2 });
  private readonly references = new LRUCache<string, Reference[], [string, ReadType]>({
    maxSize: 100_000,
    sizeCalculation: ({ length }) => 1 + length,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: [hash, type] }) =>
      this.preparer.call('referencesIn', await this.read(hash), type),
  });

  constructor(
    private readonly platform: Platform,
    private readonly preparer: Preparer,
    private readonly read: (hash: string) => Promise<Buffer>,
  ) {}

  /** With `asksAgain`, a file that its CDN did not have is asked for once more. */
  source({ asksAgain }: { asksAgain: boolean }): LibrarySource {
    return {
      find: (url) => this.find(url, asksAgain),
      read: this.read,
      referencesIn: (hash, type) =>
        this.references.forceFetch(`${hash} ${type}`, { context: [hash, type] }),
    };
  }

  /** Undefined unless a library has this hash. */
  async content(hash: string): Promise<Buffer | undefined> {
    const rows = this.platform.database.selectFrom('libraries').select('hash');
    const isKnown = await rows.where('hash', '=', hash).limit(1).executeTakeFirst();
    return isKnown && this.read(hash);
  }

  private find(url: URL, asksAgain: boolean): Promise<Found> {
    const key = `${asksAgain} ${url.href}`;
    let found = this.underWay.get(key);
    if (found) return found;
    found = this.findOrFetch(url, asksAgain).finally(() => this.underWay.delete(key));
    this.underWay.set(key, found);
    return found;
  }

  private async findOrFetch(url: URL, asksAgain: boolean): Promise<Found> {
    const { database, settings } = this.platform;
    const addressHash = createHash('sha256').update(url.href).digest('hex');
    const row = database.selectFrom('libraries').selectAll().where('addressHash', '=', addressHash);
    const known = await row.executeTakeFirst();
    if (known && (known.hash || !asksAgain)) return known;

    const silence = this.silent.get(url.host);
    if (silence) throw silence;
    const { content, ...rest } = await download(url, settings.LIBRARY_MIRROR).catch(
      (error: unknown) => {
        if (error instanceof Silence) this.silent.set(url.host, error);
        throw error;
      },
    );
    const hash = content ? await openBlobs(settings).put(content) : null;
    const found = { ...rest, hash, bytes: content?.length ?? 0 };
    await database
      .insertInto('libraries')
      .values({ addressHash, address: url.href, ...found })
      .onConflict((conflict) =>
        conflict.column('addressHash').doUpdateSet(found).where('libraries.hash', 'is', null),
      )
      .execute();
    // Another process may have fetched it first.
    return row.executeTakeFirstOrThrow();
  }
}
