// Screenshots of outputs: in a voter's pane, and opened as a file in the same browser.
import { PNG } from 'pngjs';
import { MAX_FIGHTS } from '../../../shared/duels/editions/admin-protocol.ts';
import { openPage } from '../../support/browser.ts';
import { importKinds } from '../examples.ts';

/** The room that the viewer leaves around a drawing. */
const MARGIN = 6;
/** The paper's edge is cut and rounded, so this much of each side is not compared. */
const EDGE = 4;

/** Puts these files before a voter, two in each fight, and gives each one's place and pane in turn. */
export async function* panesOf(arena, page, kind, files) {
  for (let first = 0; first < files.length; first += 2 * MAX_FIGHTS) {
    const count = Math.min(Math.ceil((files.length - first) / 2), MAX_FIGHTS);
    let next = first;
    await importKinds(arena, Array(count).fill(kind), { fileOf: () => files[next++] ?? files[0] });
    for (const [slot, { id }] of (await arena.read('/edition')).fights.entries()) {
      await page.goto(`${arena.url}/fights/${id}`);
      await page.locator('[data-drawn]').nth(1).waitFor();
      // Sides are drawn by lot, and only a pick tells which is whose.
      const { result } = await arena.pick(id, 'a');
      for (const side of ['a', 'b']) {
        const at = first + 2 * slot + (result[side].model === 'alder' ? 0 : 1);
        if (at < files.length) yield [at, page.locator(`[data-side=${side}] output-view`)];
      }
    }
  }
}

/** A tab for originals, which gets from the mirror whatever it asks of another site. */
export async function tabBeside(mirror) {
  const { page } = await openPage();
  await page.route(/^https?:/, async (route) => {
    const url = `${mirror.url}/${route.request().url().split('//')[1]}`;
    const response = await page.request.get(url);
    await route.fulfill({
      response,
      headers: { ...response.headers(), 'access-control-allow-origin': '*' },
    });
  });
  return page;
}

/** Waits for its pictures and fonts, and stops its animations at one moment. */
async function settle() {
  const { document } = globalThis;
  const frame = () => new Promise((drawn) => requestAnimationFrame(drawn));
  do await frame();
  while (document.readyState !== 'complete' || document.fonts.status !== 'loaded');
  const svg = document.querySelector('svg');
  svg.pauseAnimations();
  svg.setCurrentTime(1.5);
  for (const animation of document.getAnimations()) {
    animation.pause();
    animation.currentTime = 1500;
  }
  await frame().then(frame);
}

/** A voter's picture of a drawing, and the browser's of the file in a window of this size. */
export async function picturesOf(pane, tab, file, [width, height]) {
  const box = await pane.boundingBox();
  const scale = Math.min((box.width - 2 * MARGIN) / width, (box.height - 2 * MARGIN) / height);
  await pane.frameLocator('iframe').frameLocator('iframe').locator('svg').first().evaluate(settle);
  const paper = { width: Math.floor(width * scale), height: Math.floor(height * scale) };
  const x = Math.round(box.x + (box.width - width * scale) / 2);
  const y = Math.round(box.y + (box.height - height * scale) / 2);
  const seen = await pane.page().screenshot({ clip: { x, y, ...paper } });

  await tab.setViewportSize({ width, height });
  await tab.goto(`data:image/svg+xml;base64,${Buffer.from(file).toString('base64')}`);
  await tab.evaluate(settle);
  const inspector = await tab.context().newCDPSession(tab);
  const clip = { x: 0, y: 0, width, height, scale };
  const { data } = await inspector.send('Page.captureScreenshot', { clip });
  await inspector.detach();

  const [across, down] = [paper.width - 2 * EDGE, paper.height - 2 * EDGE];
  return [seen, Buffer.from(data, 'base64')].map((png) => {
    const inner = new PNG({ width: across, height: down });
    PNG.bitblt(PNG.sync.read(png), inner, EDGE, EDGE, across, down, 0, 0);
    return PNG.sync.write(inner);
  });
}
