// Strangers arrive with empty caches, fetch the site, connect, take the replays, watch and pick.
import http from 'k6/http';
import { Trend } from 'k6/metrics';
import { newRun, scheduleEdition } from './arena.ts';
import { optionsFor, TARGET } from './plan.ts';
import { awaitReveal, download, eachViewer, until } from './viewer.ts';

const LOBBY_MS = 4000;
/** A person takes up to this long over each of the three fights. */
const LOOKING_MS = 2000;
const DURATION_MS = LOBBY_MS + 3 * LOOKING_MS;

const pageWait = new Trend('page_wait', true);

export const options = optionsFor(DURATION_MS, ['page_wait', 'reveal_wait', 'pick_wait']);

const textOf = (path) => http.get(TARGET + path).body;
const namesIn = (text, pattern) => [...new Set(text.match(pattern))];

/** k6 runs no page, so it reads from the site's files what a browser would go on to fetch. */
function findFiles() {
  const named = namesIn(textOf('/'), /\/assets\/[^"]+|\/icon\.svg/g);
  const code = named.map(textOf).join();
  const [font] = namesIn(code, /\/assets\/[\w-]+-latin-wght[\w-]+\.woff2/g);
  return { named, later: [font] };
}

export function setup() {
  const files = findFiles();
  const plan = newRun();
  return { ...plan, files, editionId: scheduleEdition(plan.startAt + LOBBY_MS) };
}

export default function (plan) {
  async function openPage(viewer) {
    const start = Date.now();
    for (const paths of [['/'], plan.files.named, plan.files.later]) {
      await Promise.all(paths.map((path) => download(viewer, path, 'site')));
    }
    pageWait.add(Date.now() - start);
  }
  async function story(viewer, snapshot) {
    for (const { id } of await awaitReveal(viewer, snapshot, plan.editionId)) {
      await until(Date.now() + Math.random() * LOOKING_MS);
      await viewer.pick(id);
    }
  }
  return eachViewer(plan, DURATION_MS, story, openPage);
}
