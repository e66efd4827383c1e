// One measure, at one size: `MEASURES=picks CONNECTIONS=10000 npm run bench -- hub`.
import { findProgram } from '../../test/support/find-program.ts';
import { measureAcknowledgements } from './hub/acknowledgements.ts';
import { measureLink } from './hub/link.ts';
import { measureEmbedded, measurePicks } from './hub/picks.ts';
import { openRig } from './hub/rig.ts';
import { measureRecord } from './hub/record.ts';
import { measureReveal } from './hub/reveal.ts';
import { measureUnsealing } from './hub/unsealing.ts';

const MEASURES = {
  reveal: { measure: measureReveal, needs: ['nginx'], perSize: true },
  link: { measure: measureLink, needs: ['ip', 'tc'], perSize: true },
  unsealing: { measure: measureUnsealing, needs: ['chromium'] },
  picks: { measure: measurePicks, needs: ['redis-server'], perSize: true },
  acknowledgements: { measure: measureAcknowledgements, needs: ['redis-server'], perSize: true },
  embedded: { measure: measureEmbedded, needs: [], perSize: true },
  record: { measure: measureRecord, needs: [] },
};

export default async function ({ quick }) {
  const names = process.env.MEASURES?.split(',') ?? Object.keys(MEASURES);
  const sizes = process.env.CONNECTIONS?.split(',').map(Number) ?? (quick ? [300] : [1e3, 1e4]);
  if (names.some((name) => !Object.hasOwn(MEASURES, name))) {
    throw new Error(`MEASURES takes any of ${Object.keys(MEASURES).join(',')}.`);
  }
  if (sizes.some((size) => !Number.isInteger(size) || size < 100 || size > 20_000)) {
    throw new Error('CONNECTIONS takes whole numbers from 100 to 20000.');
  }

  for (const name of names) {
    const { measure, needs, perSize } = MEASURES[name];
    const missing = ['taskset', 'initdb', ...needs].filter((program) => !findProgram(program));
    if (missing.length > 0) {
      console.log(`Skipping ${name}: it needs ${missing.join(' and ')}.\n`);
      continue;
    }
    for (const connections of perSize ? sizes : [undefined]) {
      const size = perSize ? `, ${connections.toLocaleString('en')} connections` : '';
      console.log(`### ${name}${size}\n`);
      const rig = openRig();
      await measure(rig, { connections, quick }).finally(() => rig.close());
    }
  }
}
