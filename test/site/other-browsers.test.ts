import { expect, it } from 'vitest';
import { openSeason, planOf, votesOf } from '../seasons/seasons.ts';
import { openArena } from '../support/arena.ts';
import { smallFight } from '../support/builds.ts';
import { openFirefox, openWebKit } from '../support/other-browsers.ts';
import { describeWith } from '../support/programs.ts';

const BROWSERS = [
  ['Firefox', 'firefox-esr', openFirefox],
  ['WebKit', 'WebKitWebDriver', openWebKit],
];

/** Where a control is, once it can be pressed. */
function middleOf(selector) {
  const control = document.querySelector(`${selector}:enabled:not([aria-disabled])`);
  const box = control?.getBoundingClientRect();
  return box
    ? { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) }
    : null;
}

const greenPixels = () =>
  [...document.querySelectorAll('glb-view[data-drawn] canvas')].map((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((green, at) => at % 4 === 1 && green > 1.5 * data[at - 1] + 20).length;
  });

for (const [name, program, open] of BROWSERS) {
  describeWith([program, 'Xvfb'], name, () => {
    it('takes a pick and a season vote, and shows the main pages', async () => {
      const arena = await openArena();
      await arena.goLive([smallFight('lab/alder', 'lab/birch', 'An old tower')]);
      await arena.goLive([smallFight()]);
      await openSeason(arena, planOf({ competitors: ['alder', 'birch'], prompts: ['gem'] }));
      const browser = await open();
      const inPage = async (read, argument) =>
        JSON.parse(
          await browser.evaluate(`JSON.stringify((${read})(${JSON.stringify(argument)}))`),
        );
      const shows = (words) =>
        expect.poll(() => inPage(() => document.body.innerText)).toContain(words);
      async function press(selector) {
        await expect.poll(() => inPage(middleOf, selector)).not.toBeNull();
        await browser.click(await inPage(middleOf, selector));
      }

      await browser.goto(arena.url);
      await press('.pick[data-side=b]');
      await shows('Counted. Yours is the first pick!');
      await shows('lab/birch');
      const inWebGl = () => document.querySelectorAll('[data-drawn][data-painter=webgl]').length;
      expect(await inPage(inWebGl)).toBe(2);

      await browser.goto(`${arena.url}/seasons`);
      await press('.pick[data-side=a]');
      await shows('You have cast 1 vote.');
      expect((await inPage(greenPixels)).map((count) => count > 500)).toEqual([true, true]);
      expect(await votesOf(arena, 'spring')).toMatchObject([{ choice: 'a' }]);

      for (const [path, words] of [
        ['/seasons/spring/standings', 'Live: 1 counted vote.'],
        ['/archive', 'An old tower'],
        ['/leaderboard', 'Leaderboard'],
        ['/prompts', 'Prompts'],
        ['/embed/live', 'lab/alder'],
      ]) {
        await browser.goto(arena.url + path);
        await shows(words);
        await expect
          .poll(() => inPage(() => document.querySelectorAll('.state.loading').length))
          .toBe(0);
        expect(await inPage(() => document.querySelector('[role=alert]')?.innerText ?? '')).toBe(
          '',
        );
      }
    });
  });
}
