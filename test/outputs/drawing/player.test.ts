import { expect, it } from 'vitest';
import { playDrawing } from '../../../client/outputs/drawing/player.ts';
import { openPage, pixelsOf } from '../../support/browser.ts';
import { describeWith } from '../../support/programs.ts';
import { svg } from './drawings.ts';

const isTeal = ([red, green, blue]) => red === 0 && green === 128 && blue === 128;

/** In a window of its own, which is its own parent. It has room for a drawing of 200 by 200. */
async function play(copy) {
  const { page, errors } = await openPage({ viewport: { width: 212, height: 212 } });
  // It must not take its own word that it is running for news.
  await page.evaluate(`addEventListener('message', (event) =>
    event.data === 'running' && event.stopImmediatePropagation())`);
  await page.evaluate(playDrawing, copy);
  async function tealAt(position) {
    await page.evaluate(`new Promise((heard) => {
      addEventListener('message', ({ data }) => data.position === ${position} && heard());
      postMessage({ position: ${position}, transform: 'none' }, '*');
    })`);
    return ((await pixelsOf(page)).share(isTeal) * 212 ** 2) / 200 ** 2;
  }
  return { page, errors, tealAt };
}

describeWith(['chromium'], "a drawing's player", () => {
  it('draws in a copy that an earlier release made, which has a viewBox and no size', async () => {
    const shapes = '<circle r="1" display="none"/><rect width="2" height="1" fill="teal"/>';
    const { tealAt, errors } = await play(svg(shapes, 'viewBox="0 0 2 1"'));
    expect(await tealAt(0)).toBe(0);
    expect(await tealAt(0.5)).toBeLessThan(0.1);
    expect([await tealAt(1), errors]).toEqual([expect.closeTo(0.5, 1), []]);
  });

  it('runs no script, even if a copy should hold one', async () => {
    const { page, tealAt } = await play(
      svg(`<rect width="400" height="300" fill="teal"/><script>globalThis.ran = true</script>
        <set attributeName="x" to="0" onbegin="globalThis.ran = true"/>`),
    );
    expect(await tealAt(1)).toBeCloseTo(0.75, 1);
    expect(await page.evaluate('globalThis.ran')).toBeUndefined();
  });
});
