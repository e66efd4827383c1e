// Keeps this release's bundles as a fixture: `npm run build && npx tsx test/open-data/keep-fixture.ts`.
// Folders of earlier releases are left alone, since every later release must verify them.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startArena } from '../../server/app.ts';
import { downloadChains } from '../../server/open-data/verify/download.ts';
import { RemoteArena } from '../../server/open-data/verify/remote.ts';
import { packagePath } from '../../server/platform/package-path.ts';
import { readSettings } from '../../server/wiring/settings.ts';
import { ADMIN_TOKEN, clientFor } from '../support/client.ts';
import { playSeason, playShow, playStory } from './story.ts';

const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
const folder = packagePath('test/fixtures/bundles', version);
const DATA_DIR = mkdtempSync(join(tmpdir(), 'blindpick-fixture-'));
const settings = readSettings({
  PORT: '0',
  ADMIN_TOKEN,
  DATA_DIR,
  SAMPLES: 'false',
});
const arena = await startArena({ settings, hub: true, workers: false });
try {
  const hub = clientFor(arena.url);
  const { first } = await playStory(hub);
  const show = await playShow(hub);
  await playSeason(hub);
  rmSync(folder, { recursive: true, force: true });
  const chains = await downloadChains(new RemoteArena(arena.url), folder);
  const kept = {
    receipt: [first.picks[0][5].receipt, show.picks[0].receipt],
    pin: chains.map(({ bundles }) => bundles.at(-1).hash),
  };
  writeFileSync(join(folder, 'kept.json'), `${JSON.stringify(kept, null, 2)}\n`);
  console.log(`Kept ${chains.map(({ chain }) => chain).join(', ')} in ${folder}`);
} finally {
  await arena.stop();
  rmSync(DATA_DIR, { recursive: true });
}
