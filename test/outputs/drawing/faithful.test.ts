import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { openArena } from '../../support/arena.ts';
import { openPage } from '../../support/browser.ts';
import { unlikeness } from '../../support/likeness.ts';
import { startMirror } from '../../support/mirror.ts';
import { describeWith } from '../../support/programs.ts';
import { CDN_FILES, DRAWINGS } from './drawings.ts';
import { panesOf, picturesOf, tabBeside } from './pictures.ts';

/** Small, since screenshots are slow. A voter who asks for stillness gets each drawing finished. */
const SCREEN = { viewport: { width: 900, height: 760 }, reducedMotion: 'reduce' };
/** A hairline across the picture may fall on one row of pixels or between two. */
const MOST_UNLIKE = 0.005;

describeWith(['chromium'], "a voter's view", () => {
  it("of each drawing is Chromium's picture of the original", async () => {
    const mirror = await startMirror(CDN_FILES);
    const arena = await openArena({ settings: { LIBRARY_MIRROR: mirror.url } });
    const { page, context } = await openPage(SCREEN);
    const strayed = [];
    await context.route(/^https:/, (route) => (strayed.push(route.request().url()), route.abort()));
    const tab = await tabBeside(mirror);
    const drawings = Object.entries(DRAWINGS);
    const files = drawings.map(([, { file }]) => file);
    const unlike = {};
    for await (const [at, pane] of panesOf(arena, page, 'drawing', files)) {
      const [name, { file, meant = file, window = [400, 300] }] = drawings[at];
      const pictures = await picturesOf(pane, tab, meant, window);
      unlike[name] = unlikeness(...pictures);
    }
    expect(Object.keys(unlike)).toHaveLength(drawings.length);
    expect(Object.entries(unlike).filter(([, share]) => share > MOST_UNLIKE)).toEqual([]);
    expect(strayed).toEqual([]);
  });

  it('of a dark image on a clear ground is that of its twin on white', async () => {
    const arena = await openArena();
    const { page } = await openPage(SCREEN);
    const files = ['alpha/logo', 'beta/logo', 'alpha/chart', 'beta/chart'].map((name) =>
      readFileSync(new URL(`../../fixtures/outputs/transparent/${name}.png`, import.meta.url)),
    );
    const pictures = [];
    for await (const [at, pane] of panesOf(arena, page, 'image', files)) {
      const { x, y, width, height } = await pane.boundingBox();
      // The middle, which both images fill, since the panes around them have their sides' colours.
      const side = Math.floor(0.7 * Math.min(width, height));
      const clip = {
        x: x + (width - side) / 2,
        y: y + (height - side) / 2,
        width: side,
        height: side,
      };
      pictures[at] = await page.screenshot({ clip });
    }
    expect(unlikeness(pictures[0], pictures[1])).toBeLessThan(MOST_UNLIKE);
    expect(unlikeness(pictures[2], pictures[3])).toBeLessThan(MOST_UNLIKE);
    expect(unlikeness(pictures[0], pictures[2])).toBeGreaterThan(10 * MOST_UNLIKE);
  });
});
