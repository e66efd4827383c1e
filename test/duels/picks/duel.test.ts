import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { openArena } from '../../support/arena.ts';
import { DESKTOP, openPage, PHONE, pixelsOf } from '../../support/browser.ts';
import { sampleFight, smallFight } from '../../support/builds.ts';
import { describeWith } from '../../support/programs.ts';

const cube = (color, caption) => ({
  caption,
  ops: [{ op: 'box', from: [-8, 0, -8], to: [8, 16, 8], color }],
});
const COLORED_FIGHT = {
  prompt: 'A cube',
  builds: [
    {
      model: 'lab/crimson',
      calls: [cube('#0000ff', 'Undercoat'), cube('#ff0000', 'Top coat')],
      timeMs: 83_000,
      tokens: 4321,
      costUsd: 0.25,
    },
    { model: 'lab/verdant', calls: [cube('#00ff00', 'One coat')] },
  ],
};
const HUES = {
  'lab/crimson': ([red, green, blue]) => red > 90 && green + blue < 40,
  'lab/verdant': ([red, green, blue]) => green > 90 && red + blue < 40,
};

const corner = (page, side) => page.locator(`.corner[data-side=${side}]`);
const pickButton = (page, letter) => page.getByRole('button', { name: `Pick ${letter}` });

/** Each canvas must show the colour that the model named above it built in. */
async function expectBuildsDrawn(page) {
  for (const side of ['a', 'b']) {
    const model = await corner(page, side).locator('h2').innerText();
    const share = async () =>
      (await pixelsOf(corner(page, side).locator('canvas'))).share(HUES[model]);
    await expect.poll(share).toBeGreaterThan(0.08);
  }
}

describeWith(['chromium'], 'the duel page', () => {
  it('goes from countdown to reveal to pick to result, with no reload and no other host', async () => {
    const arena = await openArena();
    const revealAt = '2031-03-03T10:00:00Z';
    await arena.admin('POST', '/editions', {
      revealAt,
      fights: [COLORED_FIGHT, sampleFight('robot')],
    });
    const { page, requests, errors } = await openPage(DESKTOP);
    await page.goto(arena.url);
    await expect
      .poll(() => page.locator('reveal-lobby').textContent())
      .toMatch(/00:5\d:\d\d[^]*1 watching/);
    await expect.poll(() => requests.filter((url) => url.includes('/replays/'))).toHaveLength(2);

    arena.clock.set(revealAt);
    await page.getByRole('heading', { name: 'A cube' }).waitFor();
    await page.locator('build-view[data-drawn][data-painter=webgl]').nth(1).waitFor();
    await page.getByRole('slider').fill('40');
    await page.getByText('Undercoat').waitFor();
    await page.getByRole('button', { name: 'Play', exact: true }).click();
    await page.getByText('Top coat').waitFor();
    expect(await page.content()).not.toMatch(/crimson|verdant/);

    await pickButton(page, 'A').click();
    await page.getByText('Yours is the first pick').waitFor();
    await expectBuildsDrawn(page);
    const crimson = page.locator('.corner', { hasText: 'lab/crimson' });
    await crimson.getByRole('button', { name: 'Show' }).click();
    expect(await crimson.locator('dd').allInnerTexts()).toEqual([
      '1 min 23 s',
      '$0.25',
      '4,321',
      '4,913',
    ]);
    const { fights } = await arena.read('/edition');
    for (let others = 0; others < 3; others++) await arena.pick(fights[0].id, 'b');
    await expect.poll(() => page.locator('.split span').allInnerTexts()).toEqual(['25%', '75%']);

    // Dragging one build turns both, and the wheel still scrolls the page.
    const other = () => corner(page, 'b').locator('canvas').screenshot();
    const unturned = await other();
    await corner(page, 'a').locator('canvas').hover();
    await page.mouse.down();
    await page.mouse.move(500, 400);
    await page.mouse.up();
    await expect.poll(async () => (await other()).equals(unturned)).toBe(false);
    await page.mouse.wheel(0, 200);
    await expect.poll(() => page.evaluate('scrollY')).toBeGreaterThan(0);

    await page.keyboard.press('n');
    await page.getByRole('heading', { name: 'A robot watering a flower' }).waitFor();
    await expect.poll(() => pickButton(page, 'B').isEnabled()).toBe(true);
    await page.keyboard.press('b');
    await corner(page, 'b').locator('h2').waitFor();

    expect(errors).toEqual([]);
    expect(requests.filter((url) => url === `${arena.url}/`)).toHaveLength(1);
    expect(requests.filter((url) => url.includes('/replays/'))).toHaveLength(2);
    expect(new Set(requests.map((url) => new URL(url).host))).toEqual(
      new Set([new URL(arena.url).host]),
    );
    const scripts = [...new Set(requests.filter((url) => url.endsWith('.js')))];
    expect(scripts).toHaveLength(2);
    const sizes = [];
    for (const [at, mostBytes] of [75_000, 50_000].entries()) {
      const script = await (await fetch(scripts[at])).text();
      expect(script.split('\n', 1)).toEqual(['//# allFunctionsCalledOnLoad']);
      sizes.push(gzipSync(script).length);
      expect(sizes[at]).toBeLessThanOrEqual(mostBytes);
    }
    expect(sizes[0] + sizes[1]).toBeGreaterThan(50_000);
  });

  it("takes no pick while the renderer's script is missing, and gets it at the next try", async () => {
    const arena = await openArena();
    await arena.goLive([COLORED_FIGHT]);
    const { page } = await openPage(PHONE);
    await page.route(/-voxels-/, (route) => route.abort());
    await page.goto(arena.url);
    await page.locator('fight-pair > [role=alert]').waitFor();
    expect(await page.getByText('This page could not be loaded.').count()).toBe(1);
    expect(await pickButton(page, 'A').isEnabled()).toBe(false);

    await page.unroute(/-voxels-/);
    await page.getByRole('button', { name: 'Try again' }).click();
    await pickButton(page, 'A').click();
    await expectBuildsDrawn(page);
  });

  it("offers another try on a show's big screen, which needs the same script", async () => {
    const arena = await openArena();
    const show = { title: 'Meetup', rounds: [COLORED_FIGHT] };
    const { code } = (await arena.admin('POST', '/shows', show)).body;
    const { page } = await openPage();
    await page.route(/-voxels-/, (route) => route.abort());
    await page.goto(`${arena.url}/show/${code}/screen`);
    await page.getByText('This page could not be loaded.').waitFor();

    await page.unroute(/-voxels-/);
    await page.getByRole('button', { name: 'Try again' }).click();
    await expect.poll(() => page.locator('big-screen').innerText()).toContain('Meetup');
  });

  it('fits a phone, resends a pick made while the hub was away, and brings it back on reload', async () => {
    const arena = await openArena();
    await arena.goLive([{ ...COLORED_FIGHT, prompt: 'A very long prompt. '.repeat(7) }]);
    const { page, context } = await openPage(PHONE);
    await page.goto(arena.url);
    await expect.poll(() => pickButton(page, 'A').isEnabled()).toBe(true);
    for (const part of [corner(page, 'a'), corner(page, 'b'), pickButton(page, 'B')]) {
      const { x, y, width, height } = await part.boundingBox();
      expect([x >= 0, y >= 0, x + width <= 390, y + height <= 844]).toEqual([
        true,
        true,
        true,
        true,
      ]);
    }

    // An upright swipe that starts on a build scrolls the page.
    const touch = await context.newCDPSession(page);
    const swipe = (type, ...heights) =>
      touch.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: heights.map((y) => ({ x: 195, y })),
      });
    await swipe('touchStart', 620);
    for (const y of [590, 540, 480, 420]) await swipe('touchMove', y);
    await swipe('touchEnd');
    await expect.poll(() => page.evaluate('scrollY')).toBeGreaterThan(0);

    await arena.stop();
    await page.getByText('Offline').waitFor();
    await pickButton(page, 'B').click();
    await page.getByText('Your pick is saved here').waitFor();
    await page.goto('about:blank');
    const { storage, clock } = arena;
    const restarted = await openArena({
      storage,
      clock,
      settings: { PORT: new URL(arena.url).port },
    });
    await page.goto(arena.url);
    await page.getByText('Counted.').waitFor();

    await restarted.pick((await restarted.read('/edition')).fights[0].id, 'a');
    await page.reload();
    await expect.poll(() => page.locator('.split span').allInnerTexts()).toEqual(['50%', '50%']);
    expect(await restarted.query(`select choice from ballots where via = 'socket'`)).toEqual([
      { choice: 'b' },
    ]);
  });

  it('shows still pictures without WebGL, and plays nothing by itself under reduced motion', async () => {
    const arena = await openArena();
    await arena.goLive([COLORED_FIGHT]);
    const { page, errors } = await openPage({
      ...DESKTOP,
      reducedMotion: 'reduce',
      flags: ['--disable-3d-apis'],
    });
    await page.goto(arena.url);
    await page.locator('build-view[data-drawn][data-painter=still]').nth(1).waitFor();
    expect(await page.getByRole('slider').inputValue()).toBe('100');
    await pickButton(page, 'B').click();
    await expectBuildsDrawn(page);
    expect(errors).toEqual([]);
  });

  it('keeps HTML in prompts, captions and names as plain text', async () => {
    const arena = await openArena();
    const markup = '<img src=x id=planted onerror=alert(1)>';
    const fight = smallFight('<u id=planted>zed</u>', 'lab/birch', markup);
    for (const build of fight.builds) build.calls[0].caption = '<b class=loose>bold</b>';
    await arena.goLive([fight]);
    const { page, errors } = await openPage(PHONE);
    await page.goto(arena.url);
    await pickButton(page, 'A').click();
    await page.getByRole('heading', { name: '<u id=planted>zed</u>' }).waitFor();
    await page.getByText('<b class=loose>bold</b>').first().waitFor();
    expect(await page.locator('h1').innerText()).toBe(markup);
    expect(await page.locator('#planted, .loose').count()).toBe(0);

    await page.getByRole('link', { name: 'Prompts' }).click();
    await page.getByRole('textbox').fill(markup);
    await page.keyboard.press('Enter');
    await expect.poll(() => page.locator('.board bdi').allInnerTexts()).toEqual([markup]);
    expect([await page.locator('#planted').count(), errors]).toEqual([0, []]);
  });
});
