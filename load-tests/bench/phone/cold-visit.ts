import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import sharp from 'sharp';
import { FLAGS, PHONE } from '../../../test/support/browser.ts';
import { findProgram } from '../../../test/support/find-program.ts';

const LINK = { latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 0.75e6 / 8 };
const CPU_SLOWDOWN = 4;
/** About ten blocks' worth. */
const LEAST_PIXELS = 100;
/** Pictures reach the screen later than the page, and judging them meanwhile would slow it. */
const FILM_MS = 1500;
const MOST_LOOKS = 10;

/** In the page: resolves `pickable` with the time at which both Pick buttons were first enabled. */
const NOTE_PICKABLE = `globalThis.pickable = new Promise((resolve) => {
  const changes = new MutationObserver(() => {
    if (document.querySelectorAll('button.pick:enabled').length < 2) return;
    resolve(Date.now());
    changes.disconnect();
  });
  changes.observe(document, { subtree: true, childList: true, attributeFilter: ['disabled'] });
})`;

/** The page, the spotlight and the plinth are all dark purples, so anything else is a block. */
const isBlock = (red, green, blue) => blue < red || green > Math.min(red + 20, 140);

/** Looks only at the middle of a pane, away from the letters, buttons and badge at its edges. */
function holdsBlocks({ data, info: { width, channels } }, pane) {
  let count = 0;
  for (let y = Math.ceil(pane.y + 0.2 * pane.height); y < pane.y + 0.95 * pane.height; y++) {
    for (let x = Math.ceil(pane.x + 0.25 * pane.width); x < pane.x + 0.75 * pane.width; x++) {
      const at = channels * (y * width + x);
      if (isBlock(data[at], data[at + 1], data[at + 2])) count++;
    }
  }
  return count >= LEAST_PIXELS;
}

/** The first time, from `from` on, at which the film shows blocks in both panes. */
async function firstWithBothBuilds(page, film, from) {
  const frames = film.toSorted((first, second) => first.at - second.at);
  const surfaces = await page.locator('build-view .surface').all();
  const panes = await Promise.all(surfaces.map((surface) => surface.boundingBox()));
  for (const [index, { at, data }] of frames.entries()) {
    if (panes.length < 2 || frames[index + 1]?.at <= from) continue;
    const picture = sharp(Buffer.from(data, 'base64'));
    const screen = await picture.raw().toBuffer({ resolveWithObject: true });
    if (panes.every((pane) => holdsBlocks(screen, pane))) return Math.max(at, from);
  }
  return undefined;
}

/** A browser that has never seen the site, on a slow phone's CPU and link. */
export async function onColdPhone(use) {
  const executablePath = findProgram('chromium-headless-shell') ?? findProgram('chromium');
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  try {
    const page = await browser.newPage(PHONE);
    const devtools = await page.context().newCDPSession(page);
    await page.addInitScript(NOTE_PICKABLE);
    await devtools.send('Network.enable');
    await devtools.send('Network.emulateNetworkConditions', { offline: false, ...LINK });
    await devtools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
    // The browser's own start is no part of a visit.
    await delay(500);
    return await use({ page, devtools });
  } finally {
    await browser.close();
  }
}

/** From the link to the first picture of the screen with blocks on both sides and Pick enabled. */
export async function timeVisit({ page, devtools }, url) {
  const film = [];
  let [requests, bytes] = [0, 0];
  devtools.on('Network.loadingFinished', ({ encodedDataLength }) => {
    requests++;
    bytes += encodedDataLength;
  });
  devtools.on('Page.screencastFrame', ({ data, metadata, sessionId }) => {
    film.push({ at: 1000 * metadata.timestamp, data });
    devtools.send('Page.screencastFrameAck', { sessionId }).catch(() => undefined);
  });
  // Filming takes CPU from the page, and no build can be on screen before one has been fetched.
  void page
    .waitForRequest(/\/replays\//)
    .then(() => devtools.send('Page.startScreencast', { format: 'jpeg', quality: 70 }));
  const startedAt = Date.now();
  await page.goto(url, { waitUntil: 'commit' });
  // Playwright's own `evaluate` would first run its helpers in the slowed page.
  const { result } = await devtools.send('Runtime.evaluate', {
    expression: 'pickable',
    awaitPromise: true,
  });
  const pickableAt = result.value;
  for (let look = 0; look < MOST_LOOKS; look++) {
    await delay(FILM_MS);
    const shownAt = await firstWithBothBuilds(page, film, pickableAt);
    if (shownAt === undefined) continue;
    await devtools.send('Page.stopScreencast');
    return { ms: shownAt - startedAt, requests, bytes };
  }
  throw new Error(`Pick was enabled at ${url} without both builds on the screen.`);
}

/** Plays the replay from its start, and gives the milliseconds between its frames. */
export const timeReplay = ({ page }) =>
  page.evaluate(`(async () => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    document.querySelector('[aria-label=Replay]').click();
    const gaps = [];
    for (let last = await nextFrame(); document.querySelector('[aria-label=Pause]'); )
      gaps.push(-last + (last = await nextFrame()));
    return gaps;
  })()`);
