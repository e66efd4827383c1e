// A process of first-time visitors. Each has its own loopback address and an empty cache, fetches
// what Chromium fetched, and runs the site's own code to connect, take replays and pick.
import { randomUUID } from 'node:crypto';
import { Agent, get } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { io } from 'socket.io-client';
import { loadSiteClient } from '../../../test/support/site-client.ts';
import { now } from './meters.ts';
import { offer } from './rig.ts';
import { startsWith, Viewer } from './viewer.ts';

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
    const number = (this.number = people++ % 60_000);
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

let openTab;

/** `revealed` gives the edition's fights once it is live, and `pick` says whether a pick counted. */
function openSite(browser, editionId) {
  const { url, visit, localAddress } = browser;
  const extraHeaders = { 'User-Agent': visit.page.headers['User-Agent'] };
  const { arena, schedule, pickBook } = openTab({
    io: (own) => io(url, { ...own, forceNew: true, localAddress, extraHeaders }),
    // Unsealing is the phone's own work, so the bytes are counted and not kept.
    fetch: (path) => browser.fetch({ path }).then(() => new Response()),
  });
  arena.connect();
  const live = when(schedule, (value) => value?.edition?.id === editionId);
  return {
    revealed: live.then(({ edition }) => edition.fights),
    async pick(id, choice) {
      pickBook.pick(id, choice);
      return (await when(pickBook, (own) => own.get(id)?.answer)).get(id).answer.counted;
    },
  };
}

/**
 * The same traffic from a socket that reads only what it needs. The site's code for a very large
 * crowd would fill the server's cores, and its own delay would be taken for the server's.
 */
function openBareSocket(browser, editionId) {
  let reveal, answer, fights;
  function onMessage(_viewer, bytes) {
    if (startsWith(bytes, '43')) answer(bytes.includes('"counted":true'));
    else if (startsWith(bytes, '42["reveal"')) reveal(fights);
    else if (startsWith(bytes, '42["snapshot"')) {
      const { edition, next } = JSON.parse(bytes.subarray(2))[1];
      if (edition?.id === editionId) return reveal(edition.fights);
      ({ fights } = next);
      for (const { replay } of fights) browser.fetch({ path: replay }).catch(() => undefined);
    }
  }
  const { url, number, localAddress } = browser;
  const viewer = new Viewer(new URL(url).port, number, onMessage, localAddress);
  return {
    revealed: new Promise((resolve, reject) => {
      reveal = resolve;
      viewer.socket.on('error', reject);
    }),
    pick(fightId, choice) {
      const request = { fightId, choice, pickId: randomUUID(), device: viewer.device };
      viewer.send(`421${JSON.stringify(['pick', request])}`);
      return new Promise((resolve) => (answer = resolve));
    },
  };
}

/** One person's evening. What they have got to is noted in `progress` as it happens. */
async function attend({ url, visit, editionId, bare }, progress) {
  const browser = new Browser(url, visit);
  let tab;
  await browser.open(() => {
    tab = (bare ? openBareSocket : openSite)(browser, editionId);
    // The socket may fail before the page has loaded, which is reported below.
    tab.revealed.catch(() => undefined);
  });
  for (const [slot, { id, replay }] of (await tab.revealed).entries()) {
    await browser.fetch({ path: replay });
    if (slot === 0) progress.watchingAt.push(now());
    await delay(LOOKING_MS * (1 + Math.random()));
    const pickedAt = now();
    if (await tab.pick(id, Math.random() < 0.6 ? 'a' : 'b')) progress.pickMs.push(now() - pickedAt);
  }
}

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
      await attend(place, progress).catch(({ message }) => progress.failures.push(message));
    });
    await Promise.race([Promise.all(evenings), delay(revealAt + LONGEST_PICKING_MS - now())]);
    return progress;
  },
});
