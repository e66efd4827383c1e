import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { packagePath } from '../../server/platform/package-path.ts';
import { openArena } from '../support/arena.ts';
import { DESKTOP, openPage } from '../support/browser.ts';
import { blindpick } from '../support/cli.ts';
import { ADMIN_TOKEN } from '../support/client.ts';
import { describeWith } from '../support/programs.ts';
import { download, voterAt } from './seasons.ts';

const fixture = (path) => packagePath(`test/fixtures/outputs/${path}`);

describeWith(['chromium'], 'a judged folder', () => {
  it("reaches voters whole, but for its makers' names", async () => {
    const arena = await openArena({ workers: false });
    async function judged(folder, ...flags) {
      const command = ['judge', fixture(folder), '--url', arena.url, '--json', ...flags];
      const { stdout, stderr } = await blindpick(command, { ADMIN_TOKEN });
      const { files } = await voterAt(arena, JSON.parse(stdout).seasonId).show();
      const copies = [await download(arena, files.a), await download(arena, files.b)];
      return { warnings: stderr.match(/^Warning: .*/gm), copies: copies.map(String).toSorted() };
    }

    expect(await judged('maker-leak')).toEqual({
      warnings: [expect.stringMatching(/hello.md has "Yi".*"01.AI" masked/)],
      copies: ['Hello, I am a helper.', 'Hello, my name is •••, and ••• made me.'],
    });
    expect((await judged('maker-leak', '--unmask', 'yi')).copies[1]).toBe(
      'Hello, my name is Yi, and ••• made me.',
    );
    const written = (model) => readFileSync(fixture(`code-masked/${model}/head.md`), 'utf8').trim();
    expect(await judged('code-masked')).toEqual({
      warnings: null,
      copies: ['alder', 'birch'].map(written).toSorted(),
    });

    expect((await judged('high-score')).warnings).toBeNull();
    const { page } = await openPage(DESKTOP);
    await page.goto(`${arena.url}/seasons/high-score`);
    const shown = async () => {
      const frames = page.frames().filter((frame) => frame !== page.mainFrame());
      const texts = frames.map((frame) => frame.evaluate('document.body?.innerText').catch(String));
      return (await Promise.all(texts)).join('\n').split('\n');
    };
    await expect
      .poll(shown)
      .toEqual(expect.arrayContaining(['High Score: 7', 'A long jump', 'Speed 3']));
  });
});
