// A stranger's phone, from the link to both builds on screen and Pick enabled.
import { packagePath } from '../../server/platform/package-path.ts';
import { SAMPLE_FIGHTS } from './hub/contenders.ts';
import { inTurns, percentile, ratios } from './hub/meters.ts';
import { lastRelease, serve } from './hub/releases.ts';
import { openRig } from './hub/rig.ts';
import { onColdPhone, timeReplay, timeVisit } from './phone/cold-visit.ts';
import { printTable, target } from './report.ts';

/** An arena with a live edition and a show in mid-round. Gives the address of each way in. */
async function openArena(rig, root) {
  const arena = await serve(rig, root);
  await arena.schedule(0, SAMPLE_FIGHTS);
  const { id, code } = await arena.admin('/shows', {
    title: 'Meetup',
    rounds: SAMPLE_FIGHTS,
    seconds: 3600,
  });
  await arena.admin(`/shows/${id}/commands`, { action: 'next' });
  const { url } = arena;
  return { '/': url, '/show/CODE': `${url}/show/${code}`, '/embed/live': `${url}/embed/live` };
}

async function frameTimes(phone, url) {
  await timeVisit(phone, url);
  const gaps = await timeReplay(phone);
  const share = (part) => percentile(gaps, part);
  return { 'Median frame, ms': share(0.5), 'p99, ms': share(0.99), 'Longest, ms': share(1) };
}

export default async function ({ quick }) {
  const rig = openRig({ pinned: false });
  try {
    const [release, own] = [
      await openArena(rig, lastRelease()),
      await openArena(rig, packagePath()),
    ];
    const arenas = { 'The last release': release, Blindpick: own };
    const replays = [];
    // These come first, so that the crowd's own replay is over before any visit is timed.
    for (const [Server, { '/': url }] of Object.entries(arenas))
      replays.push({ Server, ...(await onColdPhone((phone) => frameTimes(phone, url))) });

    const [rows, targets] = [[], []];
    for (const Page of Object.keys(own)) {
      const visits = Object.values(arenas).map(
        (arena) => () => onColdPhone((phone) => timeVisit(phone, arena[Page])),
      );
      const results = await inTurns(quick ? 1 : 3, visits);
      for (const [at, Server] of Object.keys(arenas).entries()) {
        const { requests, bytes, spread } = results[at];
        rows.push({
          Page,
          Server,
          Requests: requests,
          KB: bytes / 1000,
          'Ready, ms': spread('ms'),
        });
      }
      const ratio = ratios('ms', results[1], results[0]);
      targets.push(target.atMost(0.5, `${Page}: Blindpick ÷ the last release`, ratio));
    }
    for (const table of [rows, replays, targets]) printTable(table);
  } finally {
    await rig.close();
  }
}
