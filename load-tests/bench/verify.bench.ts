// `verify` beside the first release's, both checking one arena by its address at once.
import { join } from 'node:path';
import { packagePath } from '../../server/platform/package-path.ts';
import { manifestOf, withHub, withRecord } from './exports/record.ts';
import { lastRelease } from './hub/releases.ts';
import { measure } from './ratings/runs.ts';
import { inRuns, printTable, target } from './report.ts';

async function verifying(root, hub, ballots) {
  const main = join(root, 'dist/server/cli/main.js');
  const run = await measure([main, 'verify', hub.url, '--chain', 'duels', '--json']);
  if (run.ok && run.chains[0].ballots === ballots) return run;
  throw new Error(`${root} did not verify the record: ${JSON.stringify(run)}`);
}

export default async function ({ quick }) {
  const ballots = Number(process.env.BALLOTS ?? (quick ? 50_000 : 1_000_000));
  const roots = { 'The first release': lastRelease(), 'This one': packagePath() };
  async function runOnce(hub) {
    const runs = await Promise.all(
      Object.values(roots).map((root) => verifying(root, hub, ballots)),
    );
    printTable(
      Object.keys(roots).map((name, at) => ({
        [`${ballots.toLocaleString('en')} ballots`]: name,
        'CPU s': runs[at].cpuSeconds,
        'Peak MB': runs[at].megabytes,
      })),
    );
    printTable([target.atLeast(4, 'Times less CPU', runs[0].cpuSeconds / runs[1].cpuSeconds)]);
  }
  await withRecord(async (settings, growTo) => {
    await growTo(ballots);
    await withHub(settings, async (hub) => {
      await manifestOf(hub);
      await inRuns(quick ? 1 : 3, () => runOnce(hub));
    });
  });
}
