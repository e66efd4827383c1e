// Installs and builds whatever is out of date. Plain JavaScript, since it runs before any install.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

process.chdir(import.meta.dirname);

const SOURCES = ['client', 'server', 'shared', 'workers'];
const BUILD_INPUTS = ['package-lock.json', 'tsconfig.json', 'vite.config.ts'];
const BUILD_STAMP = 'dist/.sources';
const TSC = 'node node_modules/typescript/bin/tsc';

const run = (command) => execSync(command, { stdio: 'inherit' });
const modifiedAt = (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function sourceDigest() {
  const files = SOURCES.flatMap((folder) =>
    fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name)),
  );
  const digest = createHash('sha256');
  for (const file of [...files.sort(), ...BUILD_INPUTS]) {
    if (fs.statSync(file).isFile()) digest.update(file).update(fs.readFileSync(file));
  }
  return digest.digest('hex');
}

// npm writes its own copy of the lock file last, so an older copy means a stale install.
const installed = modifiedAt('node_modules/.package-lock.json') >= modifiedAt('package-lock.json');
if (!installed || !fs.existsSync('node_modules/typescript')) {
  console.log('Installing dependencies…');
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}

const digest = sourceDigest();
const built = fs.existsSync(BUILD_STAMP) && fs.readFileSync(BUILD_STAMP, 'utf8') === digest;
if (!built || process.argv.includes('--rebuild')) {
  console.log('Building…');
  fs.rmSync('dist', { recursive: true, force: true });
  // Types are checked by `npm run check`. Not loading them here makes the build much quicker.
  run(`${TSC} --noCheck --noResolve`);
  run(`${TSC} --project server/ratings/declarations.json`);
  run('node node_modules/vite/bin/vite.js build --logLevel warn');
  fs.chmodSync('dist/server/cli/main.js', 0o755);
  fs.writeFileSync(BUILD_STAMP, digest);
}
