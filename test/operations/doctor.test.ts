import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { defaultProvider } from '../../server/models/providers/store.ts';
import { checkProviders } from '../../server/operations/doctor/provider.ts';
import { checkProxy } from '../../server/operations/doctor/proxy.ts';
import { readSettings } from '../../server/wiring/settings.ts';
import { openArena } from '../support/arena.ts';
import { blindpick } from '../support/cli.ts';
import { startNginx } from '../support/nginx.ts';
import { describeWith } from '../support/programs.ts';
import { API_KEY, failure, listing, plain } from '../support/provider.ts';
import { freePort } from '../support/servers.ts';
import { scratchFolder } from '../support/storage.ts';

/** The two things that the doctor asks a provider. */
async function startProviderDesk() {
  const desk = {
    models: [listing('lab/alder'), listing('lab/birch')],
    key: plain(200, { data: { limit_remaining: null } }),
  };
  const server = createServer((request, response) => {
    if (request.url === '/models') return plain(200, { data: desk.models })(response);
    const given = request.headers.authorization;
    (given === `Bearer ${API_KEY}` ? desk.key : failure(401, `Not a key: ${given}`))(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const OPENROUTER_BASE_URL = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(desk, { settings: { OPENROUTER_BASE_URL, OPENROUTER_API_KEY: API_KEY } });
}

const asText = (findings) =>
  findings.map(({ level, message, advice = '' }) => `${level}: ${message} ${advice}`).join('\n');

it('passes a new folder and leaves it as it was, and names mistakes in .env', async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, '.env'), 'TIMEZONE=Europe/Paris\nCARD_TIME=9:00\nPUBLIC_URL=\n');
  const [fresh, broken] = await Promise.all([
    blindpick(['doctor'], {}, { cwd }),
    blindpick(['doctor'], { PORT: 'eighty' }),
  ]);
  expect(fresh.code).toBe(0);
  expect(fresh.stdout).toMatch(/Cards at 09:00[^]*TIMEZONE in .env is not a setting/);
  expect(fresh.stdout).not.toMatch(/(CARD_TIME|PUBLIC_URL) in .env|public site/);
  expect(fresh.stdout).toMatch(/^ok +proxy/m);
  expect(readdirSync(cwd)).toEqual(['.env']);
  expect(broken).toMatchObject({ code: 1, stdout: expect.stringMatching(/^PROBLEM.*PORT must/) });
});

it('reports every service that is away in one run, and repeats no secret', async () => {
  const desk = await startProviderDesk();
  const nowhere = `user:hunter2@127.0.0.1:${await freePort()}`;
  const { code, stdout, stderr } = await blindpick(['doctor', '--json'], {
    ...desk.settings,
    OPENROUTER_API_KEY: 'sk-hunter2-hunter2',
    DATABASE_URL: `postgres://${nowhere}/arena`,
    REDIS_URL: `redis://${nowhere}`,
  });
  const problems = JSON.parse(stdout).findings.filter(({ level }) => level === 'problem');
  expect([code, ...problems.map(({ topic }) => topic)]).toEqual([1, 'database', 'redis', 'key']);
  expect(asText(problems)).toMatch(/Start PostgreSQL[^]*Start Redis[^]*Check OPENROUTER_API_KEY/);
  expect(stdout + stderr).not.toContain('hunter2');
});

it.each([
  [plain(200, { data: { limit_remaining: 3 } }), /^warning: OPENROUTER_API_KEY has \$3.00 left/],
  [
    plain(200, { data: { limit_remaining: 0 } }),
    /^problem: OPENROUTER_API_KEY has reached its spending limit/,
  ],
  [failure(404), /^warning: openrouter has no way to check a key/],
  [failure(503), /^problem: openrouter: 503/],
])("reads the provider's word on the key (%#)", async (answer, expected) => {
  const desk = Object.assign(await startProviderDesk(), { key: answer });
  const settings = readSettings(desk.settings);
  expect(asText(await checkProviders(settings, [defaultProvider(settings)], []))).toMatch(expected);
});

describeWith(['initdb', 'redis-server', 'nginx'], 'the doctor, on a running arena', () => {
  it('passes a sound one, and notices a short roster or a withdrawn model', async () => {
    const desk = await startProviderDesk();
    const arena = await openArena({ settings: desk.settings, workers: false });
    const { url: PUBLIC_URL } = await startNginx([arena.url]);
    const settings = { ...arena.storage, ...desk.settings, PUBLIC_URL };
    const problems = async () =>
      (await blindpick(['doctor'], settings)).stdout.match(/PROB.*\n.*/g);
    expect(await problems()).toEqual([expect.stringMatching(/roster has 0[^]*roster add/)]);

    await arena.admin('POST', '/roster', { models: ['lab/alder', 'lab/birch'] });
    expect((await blindpick(['doctor'], settings)).stdout).toMatch(
      /^warning +roster +lab\/alder is listed, but has not been seen to build/m,
    );
    await arena.query('update models set passed_trial = true');
    const { code, stdout } = await blindpick(['doctor'], settings);
    expect(code).toBe(0);
    for (const topic of ['settings', 'database', 'redis', 'proxy', 'key', 'roster']) {
      expect(stdout).toMatch(new RegExp(`^ok +${topic}`, 'm'));
    }
    // The tests' PostgreSQL runs without fsync.
    expect(stdout).toContain('Turn fsync');
    desk.models.pop();
    expect(await problems()).toEqual([expect.stringContaining('roster retire lab/birch')]);
  });

  it('tries the proxy from outside', async () => {
    const trusting = await openArena({ workers: false });
    const wary = await openArena({ workers: false, settings: { TRUST_PROXY: '10.0.0.1' } });
    async function through(arena, from, to) {
      const site = await startNginx([arena.url], (text) => text.replace(from, to));
      return asText(await checkProxy({ ...arena.platform.settings, PUBLIC_URL: site.url }));
    }
    expect(await through(wary, '', '')).toMatch(/^problem: The hub does not trust its proxy/);
    expect(await through(trusting, /.*header Upgrade.*/, '')).toMatch(/^problem: WebSockets/);
    expect(await through(trusting, /.*set_header X-Forwarded-For.*/, '')).toMatch(
      /^problem: .*made up/,
    );
    const naming = /(?<=X-Forwarded-For )\$remote_addr/;
    expect(await through(trusting, naming, '$proxy_add_x_forwarded_for')).toMatch(/^ok: /);
    expect(await through(trusting, naming, '""')).toMatch(/^problem: The proxy drops/);

    const PUBLIC_URL = `https://127.0.0.1:${await freePort()}`;
    expect(asText(await checkProxy(readSettings({ PUBLIC_URL })))).toMatch(
      /^warning: Cannot try the proxy/,
    );
    expect(asText(await checkProxy(readSettings({ TRUST_PROXY: 'true' })))).toMatch(
      /^warning: TRUST_PROXY believes anyone/,
    );
  });
});
