import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { openArena } from '../../support/arena.ts';
import { openPage, PHONE } from '../../support/browser.ts';
import { describeWith } from '../../support/programs.ts';
import { importKinds } from '../examples.ts';

const fixture = (path) => readFileSync(new URL(`../../fixtures/outputs/${path}`, import.meta.url));

const WIDE = String.raw`${fixture('wide-table/alder/languages.md')}

~~~python
def total(prices):
    return sum(price * (1 + rate) for price, rate in zip(prices, rates) if price is not None)  # with tax
~~~

$$\vec{v} = \boxed{\frac{${'a_1 b^2 + '.repeat(14)} c}{2}} \tag{1}$$

So \(\sqrt{${'x^2 + '.repeat(16)} y}\) is the end.`;

/** The panes and their parts that hold more than they show, and whether each can be scrolled. */
const tooWide = (panes) =>
  panes.flatMap((pane) =>
    [pane, ...pane.querySelectorAll('.wide')]
      .filter((part) => part.scrollWidth > part.clientWidth + 1)
      .map((part) => ({
        name: part.localName,
        scrolls: ((part.scrollLeft = 9), part.scrollLeft > 0 && part.tabIndex === 0),
      })),
  );

describeWith(['chromium'], 'a text', () => {
  it('is typeset only if it needs it, scrolls sideways on a phone, and fits the overlay', async () => {
    const arena = await openArena();
    const { page, requests, errors } = await openPage({ ...PHONE, reducedMotion: 'reduce' });
    const panes = page.locator('text-view[data-drawn]');
    const show = async (alder, damson) => {
      await importKinds(arena, ['text'], { fileOf: (_, model) => ({ alder, damson })[model] });
      await page.goto(arena.url);
      await panes.nth(1).waitFor();
    };
    const prices = fixture('rich-text/birch/sum.md');

    await show(prices, fixture('wide-table/birch/languages.md'));
    await page.getByText('is $4 and a big one is $9.50, so two cost $13.50').waitFor();
    expect(requests.filter((url) => /typesetting|katex/i.test(url))).toEqual([]);

    await show(fixture('rich-text/alder/sum.md'), WIDE);
    const area = panes.filter({ hasText: 'The area is' });
    expect(await area.locator('.katex').count()).toBe(2);
    expect(await area.innerText()).not.toMatch(/think|circle|\$|\\/);
    // The parts of a fraction are placed by styles that the security policy could refuse.
    const [above, below] = await Promise.all(
      ['d', '4'].map((sign) => area.locator('.katex-html').getByText(sign).boundingBox()),
    );
    expect(below.y - above.y).toBeGreaterThan(12);
    await expect
      .poll(() => panes.evaluateAll(tooWide))
      .toEqual(['text-view', 'div', 'pre', 'span'].map((name) => ({ name, scrolls: true })));

    await area.evaluate((pane) => pane.style.setProperty('--reading-size', '40px'));
    expect(await area.locator('pre').evaluate((pre) => getComputedStyle(pre).fontSize)).toBe(
      '40px',
    );

    await page.setViewportSize({ width: 1920, height: 1080 });
    await page.goto(`${arena.url}/overlay`);
    await panes.nth(1).waitFor();
    const wide = panes.filter({ hasText: 'Comparison' });
    await expect.poll(() => panes.evaluateAll(tooWide)).toEqual([]);
    const lastCell = await wide
      .getByText('Infrastructure')
      .evaluate((cell) => [
        getComputedStyle(cell, '::before').content,
        parseFloat(getComputedStyle(cell).fontSize) > 24,
      ]);
    expect(lastCell).toEqual(['"Recommendation"', true]);
    const places = await wide.evaluate((pane) =>
      [0.5, 0, 1].map((share) => {
        pane.exhibit.viewing.reading.value = share;
        return (pane.scrollTop / (pane.scrollHeight - pane.clientHeight)).toFixed(1);
      }),
    );
    expect([places, errors]).toEqual([['0.5', '0.0', '1.0'], []]);
  });
});
