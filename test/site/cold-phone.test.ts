import { expect, it } from 'vitest';
import { openArena } from '../support/arena.ts';
import { NOTE_CONTEXTS, openPage, PHONE } from '../support/browser.ts';
import { smallFight } from '../support/builds.ts';
import { describeWith } from '../support/programs.ts';
import { openShow } from '../support/shows.ts';

describeWith(['chromium'], 'a first visit on a phone', () => {
  it('needs two small scripts, and one socket that opens before they have come', async () => {
    const arena = await openArena({ workers: false });
    await arena.goLive([smallFight()]);
    const show = await openShow(arena);
    await show.run('next');

    for (const path of ['/', `/show/${show.code}`, '/embed/live']) {
      const { page, context, requests, errors } = await openPage({
        ...PHONE,
        reducedMotion: 'reduce',
      });
      await page.addInitScript(NOTE_CONTEXTS);
      const socket = page.waitForEvent('websocket');
      await page.route(/\.js$/, (route) => socket.then(() => route.continue()));
      await page.goto(arena.url + path);
      await page.locator('button.pick:enabled').nth(1).waitFor();

      const having = (part) => requests.filter((url) => url.includes(part));
      expect(['.js', '.css', 'socket.io'].map((part) => having(part).length)).toEqual([2, 1, 1]);
      for (const [at, mostBytes] of [63_000, 42_000].entries()) {
        const { headers } = await fetch(having('.js')[at], {
          headers: { 'accept-encoding': 'br' },
        });
        expect(Number(headers.get('content-length'))).toBeLessThan(mostBytes);
      }
      expect(await page.evaluate('contexts.length')).toBe(2);
      expect(errors).toEqual([]);
      await context.close();
    }
  });
});
