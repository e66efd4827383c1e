// `rate` beside uDSV doing nothing but stream the same export as arrays.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { METHODS } from '../../shared/ratings/methods.ts';
import { exportFile, runParser, runRate } from './ratings/runs.ts';
import { inRuns, printTable, target } from './report.ts';

const TARGET = 3;
const BASELINE = 'uDSV alone';
const TINY = 'competitor_a,competitor_b,choice\nx,y,a\nx,y,b\n';

export default async function ({ quick }) {
  const [editions, voters, fightsEach] = [2500, quick ? 5 : 50, 4];
  const [ballots, fights] = [editions * voters * fightsEach, editions * fightsEach];
  const folder = await mkdtemp(join(tmpdir(), 'blindpick-rate-'));
  const file = join(folder, 'votes.csv');
  console.log(`${ballots} ballots, ${fights} fights, 200 competitors.\n`);
  const ratios = Object.fromEntries(METHODS.map((method) => [method, []]));
  async function runOnce() {
    const runs = [];
    for (const name of [BASELINE, ...METHODS]) {
      const run = await (name === BASELINE ? runParser(file) : runRate(file, name));
      if (run.ballots !== ballots) throw new Error(`${name} read ${run.ballots} ballots.`);
      runs.push({ name, ...run });
    }
    const [parser] = runs;
    runs.push({ name: 'Two ballots', ...(await runRate('-', 'bradley-terry', [TINY])) });
    for (const { name, cpuSeconds } of runs.slice(1, -1)) {
      ratios[name].push(cpuSeconds / parser.cpuSeconds);
    }
    printTable(
      runs.map((run) => ({ Run: run.name, 'CPU s': run.cpuSeconds, 'Peak MB': run.megabytes })),
    );
  }
  try {
    await writeFile(file, exportFile(editions, voters, fightsEach));
    await inRuns(quick ? 1 : 9, runOnce);
    printTable(METHODS.map((method) => target.atMost(TARGET, `${method} ÷ uDSV`, ratios[method])));
  } finally {
    await rm(folder, { recursive: true });
  }
}
