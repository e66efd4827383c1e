// New arenas that nobody is connected to, all measured over the same minute.
import { setTimeout as delay } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../shared/platform/time.ts';
import { DATABASES, openMeteredArena, releaseRoots } from './background/arenas.ts';
import { openRig } from './hub/rig.ts';
import { printTable, target } from './report.ts';

/** Until the first sample edition has been revealed and rated. */
const SETTLING_MS = 35 * SECOND;

export default async function ({ quick }) {
  const [rig, roots] = [openRig({ pinned: false }), releaseRoots()];
  try {
    const arenas = [];
    for (const database of DATABASES) {
      for (const root of roots) arenas.push(await openMeteredArena(rig, root, database));
    }
    await delay(quick ? 0 : SETTLING_MS);
    const meters = await Promise.all(arenas.map((arena) => arena.meter()));
    await delay(quick ? 5 * SECOND : MINUTE);
    const loads = await Promise.all(meters.map((meter) => meter()));
    const results = DATABASES.map((database, at) => [database, loads[2 * at], loads[2 * at + 1]]);
    printTable(
      results.map(([database, own, release]) => ({
        Database: database,
        '% of a core': own.corePercent,
        "The release's %": release.corePercent,
        'Queries a second': own.queriesPerSecond,
        "The release's queries": release.queriesPerSecond,
      })),
    );
    printTable(
      results.flatMap(([database, own, release]) => [
        target.atMost(
          0.25,
          `CPU ÷ the release's, ${database}`,
          own.corePercent / release.corePercent,
        ),
        target.atMost(3, `Queries a second, ${database}`, own.queriesPerSecond),
      ]),
    );
  } finally {
    await rig.close();
  }
}
