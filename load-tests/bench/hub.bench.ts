// One measure, at one size: `MEASURES=picks CONNECTIONS=10000 npm run bench -- hub`.
import { findProgram } from '../../test/support/find-program.ts';
import { measureAcknowledgements } from './hub/acknowledgements.ts';
import { measureConnecting } from './hub/connecting.ts';
import { measureEvening, measureSurge } from './hub/evening.ts';
import { measureFirstVisit } from './hub/first-visit.ts';
import { measureLink } from './hub/link.ts';
import { measureEmbedded, measurePicks } from './hub/picks.ts';
import { openRig } from './hub/rig.ts';
import { measureReactions } from './hub/reactions.ts';
import { measureRecord } from './hub/record.ts';
import { measureReveal } from './hub/reveal.ts';
import { measureShows } from './hub/shows.ts';
import { measureUnsealing } from './hub/unsealing.ts';

/** `connections` is the size for which a measure's targets are set. */
const MEASURES = {
  evening: { measure: measureEvening, needs: ['chromium'], connections: 5000 },
  surge: { measure: measureSurge, needs: ['chromium', 'git'], connections: 15_000 },
  visit: { measure: measureFirstVisit, needs: ['chromium', 'git', 'nginx'] },
  connecting: { measure: measureConnecting, needs: [] },
  reveal: { measure: measureReveal, needs: ['nginx'], connections: 10_000 },
  link: { measure: measureLink, needs: ['ip', 'tc'], connections: 10_000 },
  unsealing: { measure: measureUnsealing, needs: ['chromium'] },
  picks: { measure: measurePicks, needs: ['redis-server', 'git'], connections: 10_000 },
  acknowledgements: {
    measure: measureAcknowledgements,
    needs: ['redis-server'],
    connections: 10_000,
  },
  embedded: { measure: measureEmbedded, needs: [], connections: 1000 },
  reactions: { measure: measureReactions, needs: ['redis-server'], connections: 10_000 },
  shows: { measure: measureShows, needs: [], connections: 5000 },
  record: { measure: measureRecord, needs: [] },
};

export default async function ({ quick }) {
  const names = process.env.MEASURES?.split(',') ?? Object.keys(MEASURES);
  const asked = process.env.CONNECTIONS ? Number(process.env.CONNECTIONS) : undefined;
  if (names.some((name) => !Object.hasOwn(MEASURES, name))) {
    throw new Error(`MEASURES takes any of ${Object.keys(MEASURES).join(',')}.`);
  }
  if (asked !== undefined && !(Number.isInteger(asked) && asked >= 100 && asked <= 20_000)) {
    throw new Error('CONNECTIONS takes a whole number from 100 to 20000.');
  }

  for (const name of names) {
    const { measure, needs, connections: usual } = MEASURES[name];
    const missing = ['taskset', 'initdb', ...needs].filter((program) => !findProgram(program));
    if (missing.length > 0) {
      console.log(`Skipping ${name}: it needs ${missing.join(' and ')}.\n`);
      continue;
    }
    const connections = usual && (asked ?? (quick ? 300 : usual));
    const size = connections ? `, ${connections.toLocaleString('en')} connections` : '';
    console.log(`### ${name}${size}\n`);
    const rig = openRig();
    await measure(rig, { connections, quick }).finally(() => rig.close());
  }
}
