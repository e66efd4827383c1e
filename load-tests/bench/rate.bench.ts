// `blindpick rate` beside csv-parse doing nothing but stream the same file as arrays.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { METHODS } from '../../shared/ratings/methods.ts';
import { ballotFile, runParser, runRate } from './ratings/runs.ts';
import { printTable, verdict } from './report.ts';

const TARGET = 1.75;
const BASELINE = 'csv-parse alone';

export default async function ({ quick }) {
  const [ballots, fights, rounds] = quick ? [50_000, 500, 1] : [1_000_000, 10_000, 4];
  const folder = await mkdtemp(join(tmpdir(), 'blindpick-rate-'));
  const file = join(folder, 'votes.csv');
  const times = new Map([BASELINE, ...METHODS].map((name) => [name, []]));
  try {
    await writeFile(file, ballotFile(ballots, fights));
    for (let round = 0; round < rounds; round++) {
      for (const [name, runs] of times) {
        const run = await (METHODS.includes(name) ? runRate(file, name) : runParser(file));
        if (run.ballots !== ballots) throw new Error(`${name} read ${run.ballots} ballots.`);
        runs.push(run);
      }
    }
  } finally {
    await rm(folder, { recursive: true });
  }

  console.log(`${ballots} ballots, ${fights} fights, 200 competitors; best of ${rounds} runs.\n`);
  const best = (name, measure) => Math.min(...times.get(name).map((run) => run[measure]));
  const ratio = (name, measure) => best(name, measure) / best(BASELINE, measure);
  printTable(
    [...times.keys()].map((name) => ({
      Method: name,
      Seconds: best(name, 'seconds'),
      Ratio: ratio(name, 'seconds'),
      [`At most ${TARGET}`]: name === BASELINE ? '' : verdict(ratio(name, 'seconds') <= TARGET),
      'CPU ratio': ratio(name, 'cpuSeconds'),
    })),
  );
}
