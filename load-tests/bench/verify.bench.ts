// Making a year's bundles and verifying them by address, beside the last release. That cannot read
// today's bundles, so each makes its own record, of the same editions and as many ballots.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../server/platform/package-path.ts';
import { dropIndexes, withDatabase, withHub } from './exports/record.ts';
import { addEdition, fillEditions } from './exports/year.ts';
import { cpuMeter } from './hub/meters.ts';
import { lastRelease } from './hub/releases.ts';
import { measure } from './ratings/runs.ts';
import { inRuns, printTable, target } from './report.ts';

const BALLOTS_EACH = 2740;
/** Linear means that an edition costs at most this much more in the whole record than in a twelfth. */
const SLACK = 1.25;

/** Asked again if need be, since `fetch` gives up on an answer after five minutes. */
async function publish(hub) {
  const ask = () => hub.send('GET', '/data/bundles/index.json');
  await ask().catch(ask);
}

async function verify(root, hub, editions) {
  const main = join(root, 'dist/server/cli/main.js');
  const run = await measure([main, 'verify', hub.url, '--chain', 'duels', '--json']);
  if (run.ok && run.chains[0].ballots === editions * BALLOTS_EACH) return run;
  throw new Error(`${root} did not verify the record: ${JSON.stringify(run)}`);
}

/** One record grows to each size in turn. Its bundles cost what the hub and PostgreSQL have spent on them. */
const measureSizes = (root, sizes) =>
  withDatabase(({ settings, database, pid }) => {
    async function grow(hub) {
      await dropIndexes(database);
      const results = [];
      let [added, bundleSeconds] = [0, 0];
      for (const editions of sizes) {
        while (added <= editions) await addEdition(hub, added++);
        await fillEditions(database, BALLOTS_EACH);
        const before = spentSeconds(hub.pid);
        const databaseMicroseconds = cpuMeter(pid);
        await publish(hub);
        bundleSeconds += spentSeconds(hub.pid) - before + databaseMicroseconds() / 1e6;
        results.push({ editions, bundleSeconds, ...(await verify(root, hub, editions)) });
      }
      return results;
    }
    return withHub(settings, grow, root);
  });

/** From the process's own account, which unlike `cpuMeter` includes threads that have ended. */
function spentSeconds(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13);
  return (Number(user) + Number(system)) / 100;
}

async function runOnce(editions) {
  const sizes = [Math.ceil(editions / 12), editions];
  const [released, [part, whole]] = await Promise.all([
    measureSizes(lastRelease(), [editions]).then(([only]) => only),
    measureSizes(packagePath(), sizes),
  ]);
  const rowOf = (name, run) => ({
    Version: name,
    Editions: run.editions,
    Ballots: (run.editions * BALLOTS_EACH).toLocaleString('en'),
    'Bundles, CPU s': run.bundleSeconds,
    'Verify, CPU s': run.cpuSeconds,
    'Verify, peak MB': run.megabytes,
  });
  printTable([rowOf('The release', released), rowOf('This', whole), rowOf('This', part)]);
  const growth = (figure) => whole[figure] / whole.editions / (part[figure] / part.editions);
  printTable([
    target.atMost(0.25, "Verify's CPU ÷ the release's", whole.cpuSeconds / released.cpuSeconds),
    target.atMost(SLACK, "Verify's CPU an edition ÷ that in a twelfth", growth('cpuSeconds')),
    target.atMost(SLACK, "Bundles' CPU an edition ÷ that in a twelfth", growth('bundleSeconds')),
  ]);
}

export default ({ quick }) =>
  inRuns(1, () => runOnce(Number(process.env.EDITIONS ?? (quick ? 24 : 365))));
