// A process of first-time visitors. Each has its own loopback address and an empty cache, fetches
// what Chromium fetched, and runs the site's own code to connect, take replays and pick.
import { Agent, get } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { io } from 'socket.io-client';
import { loadSiteClient } from '../../../test/support/site-client.ts';
import { now } from './meters.ts';
import { offer } from './rig.ts';

const CONNECTIONS_PER_HOST = 6;
/** A person takes this long over each fight, or up to twice as long. */
const LOOKING_MS = 4000;
const LONGEST_PICKING_MS = 60_000;

let people = 0;

class Browser {
  requests = 0;
  bytes = 0;
  cache = new Map();

  constructor(url, visit) {
    Object.assign(this, { url, visit });
    const number = people++ % 60_000;
    this.localAddress = `127.${1 + (number >> 8)}.${number & 255}.1`;
    const { localAddress } = this;
    this.agent = new Agent({ keepAlive: true, maxSockets: CONNECTIONS_PER_HOST, localAddress });
  }

  fetch({ path, headers = this.visit.later[0].headers }) {
    if (!this.cache.has(path)) this.cache.set(path, this.download(path, headers));
    return this.cache.get(path);
  }

  download(path, headers) {
    this.requests++;
    return new Promise((resolve, reject) => {
      const request = get(this.url + path, { agent: this.agent, headers }, (response) => {
        if (response.statusCode !== 200) reject(new Error(`${path}: ${response.statusCode}`));
        response.on('data', ({ length }) => (this.bytes += length));
        response.on('end', resolve).on('error', reject);
      });
      // As Chromium does when the server had just closed the idle connection that it chose.
      request.on('error', (error) =>
        request.reusedSocket ? resolve(this.download(path, headers)) : reject(error),
      );
    });
  }

  fetchAll(requests) {
    return Promise.all(requests.map((request) => this.fetch(request)));
  }

  /** `onScript` is called at the moment when the page's script would start. */
  async open(onScript) {
    await this.fetch(this.visit.page);
    await this.fetchAll(this.visit.named);
    onScript?.();
    await this.fetchAll(this.visit.later);
  }
}

const when = (store, isReady) =>
  new Promise((resolve) => {
    const check = () => isReady(store.value) && (stop(), resolve(store.value));
    const stop = store.subscribe(check);
    check();
  });

/** One person's evening. What they have got to is noted in `progress` as it happens. */
async function attend(openTab, { url, visit, editionId }, progress) {
  const browser = new Browser(url, visit);
  const { localAddress } = browser;
  const extraHeaders = { 'User-Agent': visit.page.headers['User-Agent'] };
  let tab;
  await browser.open(() => {
    tab = openTab({
      io: (own) => io(url, { ...own, forceNew: true, localAddress, extraHeaders }),
      // Unsealing is the phone's own work, so the bytes are counted and not kept.
      fetch: (path) => browser.fetch({ path }).then(() => new Response()),
    });
    tab.arena.connect();
  });

  const { edition } = await when(tab.schedule, (value) => value?.edition?.id === editionId);
  for (const [slot, { id, replay }] of edition.fights.entries()) {
    await browser.fetch({ path: replay });
    if (slot === 0) progress.watchingAt.push(now());
    await delay(LOOKING_MS * (1 + Math.random()));
    const pickedAt = now();
    tab.pickBook.pick(id, Math.random() < 0.6 ? 'a' : 'b');
    const picks = await when(tab.pickBook, (own) => own.get(id)?.answer);
    if (picks.get(id).answer.counted) progress.pickMs.push(now() - pickedAt);
  }
}

let openTab;

offer({
  async load(root) {
    openTab = await loadSiteClient(root);
  },

  async visitOften(url, visit, count) {
    const total = { requests: 0, bytes: 0 };
    const visitor = async () => {
      while (count-- > 0) {
        const browser = new Browser(url, visit);
        await browser.open();
        browser.agent.destroy();
        total.requests += browser.requests;
        total.bytes += browser.bytes;
      }
    };
    await Promise.all(Array.from({ length: 10 }, visitor));
    return total;
  },

  /** Arrivals are spread evenly from `opensAt` until the reveal. `first` numbers their addresses. */
  async spendEvening({ viewers, opensAt, revealAt, first, ...place }) {
    people = first;
    const progress = { watchingAt: [], pickMs: [], failures: [] };
    const evenings = Array.from({ length: viewers }, async (_, at) => {
      await delay(opensAt + ((revealAt - opensAt) * at) / viewers - now());
      await attend(openTab, place, progress).catch(({ message }) =>
        progress.failures.push(message),
      );
    });
    await Promise.race([Promise.all(evenings), delay(revealAt + LONGEST_PICKING_MS - now())]);
    return progress;
  },
});
