import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { stringify } from 'csv-stringify/sync';
import { expect, it } from 'vitest';
import { mulberry32 } from '../../shared/platform/random.ts';
import { openPage, PHONE } from '../support/browser.ts';
import { blindpick } from '../support/cli.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/storage.ts';
import { simulateVotes } from './simulation.ts';

const nameOf = (number) => `<img src=x>${'long'.repeat(12)} ${number}`;
const { ballots } = simulateVotes({ models: 4, voters: 30, length: 200 }, mulberry32(1));
const input = stringify([
  ['model_a', 'model_b', 'winner', 'judge', 'length_a', 'length_b'],
  ...ballots.map(({ a, b, choice, voterKey, measures: { length } }) => {
    return [nameOf(a), nameOf(b), choice, voterKey, length.a, length.b];
  }),
  [nameOf(0), nameOf(1), 'tie (bothbad)'].concat('v1', 1, 1),
  [nameOf(0), nameOf(1), '<b>none</b>'].concat('v1', 1, 1),
]);

describeWith(['chromium'], 'a report', () => {
  it('shows what the command found, on one page that fetches nothing', async () => {
    const file = join(scratchFolder(), 'report.html');
    const flags = ['--control', 'length', '--skip-bad-rows', '--json', '--report', file];
    const { standings, biases } = JSON.parse(
      (await blindpick(['rate', ...flags], {}, { input })).stdout,
    );
    const { page, errors } = await openPage(PHONE);
    await page.evaluate(axe.source);
    await page.setContent(readFileSync(file, 'utf8'));

    const [{ competitor, low, high }] = standings;
    const first = await page.locator('.plot li').first().innerText();
    expect(first).toContain(competitor);
    expect(first).toContain(`${Math.round(low)} to ${Math.round(high)}`);
    const tableOf = (name) =>
      page.getByRole('region', { name }).locator('tbody tr').allInnerTexts();
    expect((await tableOf('Biases'))[0]).toContain(`length\t${Math.round(biases[0].effect)}`);
    expect(await tableOf('Neighbours')).toHaveLength(3);
    const met = ballots.filter(({ a, b }) =>
      standings.slice(0, 2).every((own) => [a, b].map(nameOf).includes(own.competitor)),
    );
    const won = met.filter((ballot) => nameOf(ballot[ballot.choice]) === competitor);
    const share = Math.round((100 * won.length) / met.length);
    expect(await page.locator('.cell').first().innerText()).toBe(`${share}%\n${met.length}`);
    expect(await page.locator('ul').innerText()).toMatch(/1 bad row[^]*1 both-bad[^]*<b>none/);
    expect(await page.locator('blockquote').innerText()).toMatch(
      /2,000 pairwise votes.*of length.*30 voters/,
    );

    expect(await page.locator('script, link, [src], [href]').count()).toBe(0);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    expect((await page.evaluate('axe.run()')).violations).toEqual([]);
    expect(errors).toEqual([]);
  });
});

it('writes no report under a name that could be the votes', async () => {
  const file = join(scratchFolder(), 'votes.csv');
  const { code, stderr } = await blindpick(['rate', '--report', file], {}, { input: '' });
  expect([code, existsSync(file)]).toEqual([1, false]);
  expect(stderr).toContain('ending in .html');
});

it('names the rule that weighed the votes', async () => {
  const rows = Array.from({ length: 60 }, (_, at) => `f,x,y,${'ab'[at % 2]},k${Math.min(at, 20)}`);
  const methodWith = async (column) => {
    const file = join(scratchFolder(), 'report.html');
    const votes = [`fight_id,left,right,choice,${column}`, ...rows].join('\n');
    await blindpick(['rate', '--report', file], {}, { input: votes });
    const page = readFileSync(file, 'utf8');
    return ['votes of one network', '√n'].map((words) => page.includes(words));
  };
  expect(await methodWith('network_key')).toEqual([true, false]);
  expect(await methodWith('browser_key')).toEqual([false, true]);
});
