import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { packagePath } from '../../../server/platform/package-path.ts';
import { LIBRARIES_PATH } from '../../../shared/outputs/libraries.ts';
import { folderOf } from '../../seasons/seasons.ts';
import { openArena } from '../../support/arena.ts';
import { DESKTOP, openPage, pixelsOf } from '../../support/browser.ts';
import { blindpick } from '../../support/cli.ts';
import { ADMIN_TOKEN } from '../../support/client.ts';
import { unlikeness } from '../../support/likeness.ts';
import { startMirror } from '../../support/mirror.ts';
import { describeWith } from '../../support/programs.ts';
import { importKinds } from '../examples.ts';
import { FILES, REAL_LIBRARIES, WAYS_OF_LOADING, WHOLE_IN_ONE_FILE } from './pages.ts';

const CUBES = packagePath('test/fixtures/outputs/cdn');
const ALIKE = 0.0002;

const isTeal = ([red, green, blue]) => red < 9 && Math.abs(green - 128) + Math.abs(blue - 128) < 9;
const tealPixels = async (pane) => (await pixelsOf(pane)).pixels.filter(isTeal).length;
const hashOf = (text) => createHash('sha256').update(text).digest('hex');
const isBlank = (picture) => PNG.sync.read(picture).data.every((value) => value === 255);
const paneOf = (page, side) => page.locator('output-frame iframe').nth(side);

/** A browser that reaches only the arena, and notes what else it tried. */
async function voterOf(arena) {
  const voter = await openPage({ ...DESKTOP, reducedMotion: 'reduce' });
  const strayed = [];
  const isElsewhere = ({ origin, protocol }) => protocol.startsWith('http') && origin !== arena.url;
  await voter.context.route(isElsewhere, (route) => {
    strayed.push(route.request().url());
    return route.abort();
  });
  return { ...voter, strayed };
}

/** A tab that opens originals, and gets from the mirror what it asks of the CDNs. */
async function tabBeside(mirror) {
  const { page, context } = await openPage(DESKTOP);
  let original;
  await context.route(/^https?:/, async (route) => {
    let url = new URL(route.request().url());
    if (url.host === 'original.test')
      return route.fulfill({ body: original, contentType: 'text/html; charset=utf-8' });
    const ask = () => fetch(`${mirror.url}/${url.href.split('//')[1]}`, { redirect: 'manual' });
    let answer = await ask();
    if (answer.status === 302) {
      url = new URL(answer.headers.get('location'), url);
      answer = await ask();
    }
    const body = Buffer.from(await answer.arrayBuffer());
    const headers = { ...Object.fromEntries(answer.headers), 'access-control-allow-origin': '*' };
    return route.fulfill({ status: answer.status, headers, body });
  });
  return {
    page,
    async open(source, { width, height }) {
      original = source;
      await page.setViewportSize({ width: Math.round(width), height: Math.round(height) });
      await page.goto('http://original.test/', { waitUntil: 'networkidle' });
    },
  };
}

describeWith(['chromium'], 'a page with libraries', () => {
  it('looks to a voter as its original does in Chromium, and leads the voter to no other host', async () => {
    const mirror = await startMirror(FILES);
    const arena = await openArena({ settings: { LIBRARY_MIRROR: mirror.url } });
    const pages = Object.entries({ ...REAL_LIBRARIES, ...WAYS_OF_LOADING, ...WHOLE_IN_ONE_FILE });
    const waiting = pages.map(([, source]) => source);
    await importKinds(arena, Array(pages.length / 2).fill('page'), {
      fileOf: () => waiting.shift(),
    });
    const [{ page, strayed }, tab] = [await voterOf(arena), await tabBeside(mirror)];

    for (const { id } of (await arena.read('/edition')).fights) {
      await page.goto(`${arena.url}/fights/${id}`);
      // Until both sides have their libraries, the first frame on the page may be B's.
      await page.locator('output-frame[data-drawn]').nth(1).waitFor();
      const builds = await arena.query(
        `select file from builds where fight_id = '${id}' order by side`,
      );
      for (const [side, { file }] of builds.entries()) {
        const [name, source] = pages.find(([, each]) => hashOf(each) === file.hash);
        const pane = paneOf(page, side);
        const { x, y, width, height } = await pane.boundingBox();
        await tab.open(source, { width, height });
        // The site's own badge and rounded corners lie over a pane's edges.
        const inner = { x: 20, y: 4, width: width - 40, height: height - 28 };
        const original = () => tab.page.screenshot({ clip: inner });
        const copy = () => page.screenshot({ clip: { ...inner, x: x + inner.x, y: y + inner.y } });
        // Two pages that are both still blank would be alike too.
        await expect.poll(async () => isBlank(await original()), { message: name }).toBe(false);
        const difference = async () => unlikeness(await original(), await copy());
        await expect.poll(difference, { message: name }).toBeLessThan(ALIKE);
      }
    }
    expect(strayed).toEqual([]);
  });

  it('shows in a season, where a library that both sides use is downloaded once', async () => {
    const arena = await openArena();
    const cube = readFileSync(`${CUBES}/alder/cube.html`, 'utf8');
    const folder = folderOf({ 'alder/cube.html': cube, 'birch/cube.html': `${cube}<p>Too` });
    const { page, requests, strayed, errors } = await voterOf(arena);
    for (const each of [folder, CUBES]) {
      const { stdout, stderr } = await blindpick(['judge', each, '--json', '--url', arena.url], {
        ADMIN_TOKEN,
      });
      expect(stderr).not.toContain('Warning');
      await page.goto(JSON.parse(stdout).url);
      for (const side of [0, 1])
        await expect.poll(() => tealPixels(paneOf(page, side))).toBeGreaterThan(80_000);
      if (each === folder)
        expect(requests.filter((url) => url.includes(`${LIBRARIES_PATH}/`))).toHaveLength(1);
    }
    expect([strayed, errors]).toEqual([[], []]);
  });

  it('is enlarged on the overlay, but never so far that its game is cut off', async () => {
    const arena = await openArena();
    const game = `<body style="overflow: hidden"><canvas width="800" height="200"></canvas>`;
    const cube = readFileSync(`${CUBES}/alder/cube.html`);
    await importKinds(arena, ['page'], {
      fileOf: (_kind, model) => (model === 'alder' ? cube : game),
    });
    const { page } = await voterOf(arena);
    await page.setViewportSize({ width: 1920, height: 1080 });
    await page.goto(`${arena.url}/overlay`);
    const [{ side }] = await arena.query(
      `select side from builds where model = 'alder' and file is not null`,
    );
    const [withCube, withGame] = (side === 'a' ? [0, 1] : [1, 0]).map((at) => paneOf(page, at));
    await expect.poll(() => tealPixels(withCube)).toBeGreaterThan((1.5 * 300) ** 2);
    const inside = withGame.contentFrame().frameLocator('iframe').locator('canvas');
    await expect.poll(() => inside.evaluate(() => globalThis.innerWidth)).toBe(816);
  });

  it("is fetched with a season's next matchup, and a game that hides its overflow fits a phone", async () => {
    const arena = await openArena();
    const game = `<body style="overflow: hidden"><div style="width: 800px; height: 99px"></div>`;
    const withScript = (address) => `${game}<script src="https://${address}"></script>`;
    const folder = folderOf({
      'alder/maze.html': withScript('unpkg.com/react@18/umd/react.production.min.js'),
      'birch/maze.html': `${game}<p>Too`,
      'alder/race.html': withScript('code.jquery.com/jquery-3.6.0.min.js'),
      'birch/race.html': game,
    });
    const { stdout } = await blindpick(['judge', folder, '--json', '--url', arena.url], {
      ADMIN_TOKEN,
    });
    const { page, requests } = await voterOf(arena);
    await page.setViewportSize({ width: 390, height: 664 });
    await page.goto(JSON.parse(stdout).url);
    await expect
      .poll(() => requests.filter((url) => url.includes(`${LIBRARIES_PATH}/`)))
      .toHaveLength(2);
    await page.getByRole('button', { name: 'Full screen: Output A' }).click();
    const board = paneOf(page, 0).contentFrame().frameLocator('iframe').locator('div');
    await expect.poll(() => board.evaluate(() => globalThis.innerWidth)).toBe(816);
  });

  it('is not drawn until its libraries have come, even in a widget that another site sandboxes', async () => {
    const arena = await openArena();
    await importKinds(arena, ['page'], { fileOf: () => readFileSync(`${CUBES}/alder/cube.html`) });
    const { page, context } = await voterOf(arena);
    const signIn = (route) =>
      route.fulfill({
        body: 'Sign in to the wifi',
        headers: { 'access-control-allow-origin': '*' },
      });
    await context.route(`**${LIBRARIES_PATH}/*`, signIn, { times: 1 });
    await page.setContent(
      `<iframe sandbox="allow-scripts allow-forms" src="${arena.url}/embed/live" width="1200" height="800"></iframe>`,
    );
    const widget = page.frameLocator('iframe');
    await widget.getByText('did not arrive whole').nth(1).waitFor();
    expect(await widget.locator('[data-drawn]').count()).toBe(0);
    for (const side of [0, 1]) {
      await widget.getByRole('button', { name: 'Try again' }).first().click();
      await expect.poll(() => tealPixels(paneOf(widget, side))).toBeGreaterThan(80_000);
    }
  });
});
