import { once } from 'node:events';
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { connect, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { packagePath } from '../../../server/platform/package-path.ts';
import { findProgram } from '../../../test/support/find-program.ts';
import { printTable, target } from '../report.ts';
import { durablePostgres, SAMPLE_FIGHTS, startNginx } from './contenders.ts';
import { cpuMeter, inTurns, ratios } from './meters.ts';
import { lastRelease, serve } from './releases.ts';

/** Passes a browser's connections on, and notes each request as it was sent. */
async function openTap(url) {
  const requests = [];
  const tap = createServer((browser) => {
    const hub = connect(new URL(url).port, '127.0.0.1');
    for (const end of [browser, hub]) end.on('error', () => undefined);
    browser.pipe(hub).pipe(browser);
    browser.on('data', (bytes) => {
      const [first, ...lines] = String(bytes).trim().split('\r\n');
      const path = /^GET (\S+) HTTP/.exec(first)?.[1];
      const headers = lines.map((line) => line.split(': ')).filter(([name]) => name !== 'Host');
      if (path) requests.push({ path, headers: Object.fromEntries(headers) });
    });
  });
  await once(tap.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${tap.address().port}`, requests, close: () => tap.close() };
}

/**
 * What a cold Chromium fetches for the front page: the page, what the page names, and what its
 * script then asks for. The coming edition's replays are left to the site's code to fetch.
 */
export async function recordVisit({ url, read }) {
  const tap = await openTap(url);
  const browser = await chromium.launch({
    executablePath: findProgram('chromium'),
    args: ['--enable-unsafe-swiftshader', '--disable-background-networking', '--disable-quic'],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 390, height: 844 } });
    await page.goto(tap.url);
    await page.locator('build-view[data-drawn]').nth(1).waitFor({ timeout: 120_000 });
    await delay(1000);
  } finally {
    await browser.close();
    tap.close();
  }
  const live = (await read('/edition')).fights.map(({ replay }) => replay);
  const [page, ...rest] = tap.requests.filter(
    ({ path }) => !/^\/(socket\.io|replays)\//.test(path) || live.includes(path),
  );
  const html = await (await fetch(url)).text();
  const named = rest.filter(({ path }) => html.includes(path));
  return { page, named, later: rest.filter((request) => !named.includes(request)) };
}

/** A visit with the three replays of a card of average size. */
async function wholeVisit(server) {
  await server.schedule(0, SAMPLE_FIGHTS);
  const { page, named, later } = await recordVisit(server);
  const { headers } = later.find(({ path }) => path.startsWith('/replays/'));
  const replays = (await server.read('/edition')).fights.map(({ replay }) => ({
    path: replay,
    headers,
  }));
  return {
    page,
    named,
    later: [...later.filter(({ path }) => !path.startsWith('/replays/')), ...replays],
  };
}

/** Saves the very bytes that Blindpick sends for these requests, already packed. */
export async function saveFiles(rig, { url }, requests) {
  const [folder, encodings] = [rig.folder(), {}];
  chmodSync(folder, 0o755);
  for (const { path, headers } of requests) {
    const [response] = await once(get(url + path, { headers, agent: false }), 'response');
    const file = join(folder, path === '/' ? 'index.html' : path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, await buffer(response));
    encodings[file] = response.headers['content-encoding'];
  }
  return { folder, encodings };
}

async function startCopy(rig, server, { page, named, later }) {
  const { folder } = await saveFiles(rig, server, [page, ...named, ...later]);
  const { port, pid } = await startNginx(rig, {
    connections: 1000,
    server: `sendfile on; root ${folder};`,
  });
  return { url: `http://127.0.0.1:${port}`, pid };
}

/** The server's CPU for the files of one first visit, over new connections. */
export async function measureFirstVisit(rig, { quick }) {
  const start = async (root) => {
    const server = await serve(
      rig,
      root,
      { DATABASE_URL: (await durablePostgres(rig)).url },
      rig.cores.server,
    );
    return { ...server, visit: await wholeVisit(server) };
  };
  const [first, own] = [await start(lastRelease()), await start(packagePath())];
  const servers = {
    'The last release': { ...first, count: 100 },
    nginx: { ...(await startCopy(rig, own, own.visit)), visit: own.visit, count: 2000 },
    Blindpick: { ...own, count: 2000 },
  };
  const { api: strangers } = await rig.start('strangers');
  const runs = Object.values(servers).map(({ url, pid, visit, count }) => async () => {
    const visits = quick ? count / 10 : count;
    const cpu = cpuMeter(pid);
    const { requests, bytes } = await strangers.visitOften(url, visit, visits);
    return { cpu: cpu() / visits / 1000, requests: requests / visits, bytes: bytes / visits };
  });
  const results = await inTurns(quick ? 1 : 9, runs);
  printTable(
    Object.keys(servers).map((name, at) => ({
      Server: name,
      Requests: results[at].requests,
      KB: results[at].bytes / 1000,
      'CPU, ms': results[at].spread('cpu'),
    })),
  );
  printTable([target.atMost(3, 'CPU, Blindpick ÷ nginx', ratios('cpu', results[2], results[1]))]);
}
