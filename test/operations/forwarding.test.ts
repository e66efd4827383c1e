import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { globalAgent } from 'node:https';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { expect, it, onTestFinished } from 'vitest';
import { checkProxy } from '../../server/operations/doctor/proxy.ts';
import { openArena } from '../support/arena.ts';
import { smallFight } from '../support/builds.ts';
import { startNginx } from '../support/nginx.ts';
import { describeWith } from '../support/programs.ts';

const claiming = (address) => ({ 'x-forwarded-for': address, 'user-agent': 'Same/1' });
const alertsOf = (arena) => arena.query(`select key, message from alerts where key like 'proxy:%'`);

/** Unlike `fetch`, this can name any host. Gives the answer's headers. */
async function visit(arena, headers) {
  const [response] = await once(get(`${arena.url}/healthz`, { headers }), 'response');
  return response.resume().headers;
}

it('believes a proxy on its own machine with no setting, and then keeps its connections', async () => {
  const arena = await openArena({ workers: false });
  expect((await visit(arena, {}))['keep-alive']).toBe('timeout=5');
  const [{ id }] = (await arena.goLive([smallFight()])).fights;
  const viewer = await arena.connect(claiming('192.0.2.2'));
  expect((await arena.pick(id, 'a', claiming('192.0.2.1'))).counted).toBe(true);
  expect((await viewer.pick(id, 'a')).counted).toBe(true);
  expect((await visit(arena, {}))['keep-alive']).toBe('timeout=65');
  expect(await alertsOf(arena)).toEqual([]);
});

it.each(['none', '10.0.0.1'])(
  'with TRUST_PROXY=%s, ignores headers and alerts once',
  async (TRUST_PROXY) => {
    const arena = await openArena({ workers: false, settings: { TRUST_PROXY } });
    const viewer = await arena.connect(claiming('192.0.2.2'));
    await expect.poll(() => alertsOf(arena)).toMatchObject([{ key: 'proxy:private' }]);
    await arena.admin('POST', '/alerts/dismiss', {});

    const [{ id }] = (await arena.goLive([smallFight()])).fights;
    expect((await arena.pick(id, 'a', claiming('192.0.2.1'))).counted).toBe(true);
    expect((await viewer.pick(id, 'a')).counted).toBe(false);
    expect((await visit(arena, claiming('192.0.2.3')))['keep-alive']).toBe('timeout=5');
    expect((await arena.admin('GET', '/alerts')).body.alerts).toEqual([]);
    const logged = arena.logs.filter((line) => line.includes('TRUST_PROXY'));
    expect(logged).toEqual([expect.not.stringMatching(/192\.0\.2|127\.0/)]);
  },
);

it('alerts to a trusted proxy or tunnel that names no visitor, afresh after each start', async () => {
  let storage;
  for (const headers of [{ 'x-real-ip': '192.0.2.1' }, { host: 'tunnel.example.org:4000' }]) {
    const arena = await openArena({ workers: false, storage });
    expect(await alertsOf(arena)).toEqual([]);
    await visit(arena, headers);
    await expect.poll(() => alertsOf(arena)).toMatchObject([{ key: 'proxy:nameless' }]);
    ({ storage } = arena);
    await arena.stop();
  }
});

/** For 127.0.0.1, and believed by this process until the test ends. */
function makeCertificate() {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=arena';
  const names = '-addext subjectAltName=IP:127.0.0.1 -keyout -';
  const pem = execFileSync('openssl', `${request} ${names}`.split(' '), { stdio: 'pipe' });
  globalAgent.options.ca = pem;
  onTestFinished(() => void delete globalAgent.options.ca);
  return { key: pem, cert: pem };
}

/** Passes bytes on unread, as `ssh -R` does. With a `certificate`, it takes TLS off first. */
async function startTunnel({ url }, { certificate, localAddress } = {}) {
  const relay = (near) => {
    const far = connect({ host: '127.0.0.1', port: Number(new URL(url).port), localAddress });
    pipeline(near, far, near, () => undefined);
  };
  const server = certificate ? createTlsServer(certificate, relay) : createServer(relay);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { url: `${certificate ? 'https' : 'http'}://127.0.0.1:${server.address().port}` };
}

describeWith(['nginx', 'openssl'], 'the doctor', () => {
  it('tells a raw TCP tunnel from an HTTP proxy, and both from a direct visit', async () => {
    const [arena, wary] = await Promise.all([
      openArena({ workers: false }),
      openArena({ workers: false, settings: { TRUST_PROXY: 'none' } }),
    ]);
    async function verdictOn({ url }, hub = arena) {
      const findings = await checkProxy({ ...hub.platform.settings, PUBLIC_URL: url });
      return findings.map(({ level, message, advice }) => `${level}: ${message} ${advice}`).join();
    }
    expect(await verdictOn(arena)).toMatch(/^ok: .*straight to the hub/);
    expect(await verdictOn(wary, wary)).toMatch(/^ok: .*straight to the hub/);

    const proxy = await startNginx([arena.url]);
    for (const certificate of [undefined, makeCertificate()]) {
      expect(await verdictOn(await startTunnel(arena, { certificate }))).toMatch(
        /^problem: A raw TCP tunnel.*made up.*use an HTTP one/,
      );
      expect(await verdictOn(await startTunnel(wary, { certificate }), wary)).toMatch(
        /^problem: A raw TCP tunnel[^.]*\. Have a proxy/,
      );
      // From the doctor's own address, the proxy sees just what it would see with no tunnel.
      expect(await verdictOn(await startTunnel(proxy, { certificate }))).toMatch(
        /^ok: .*passes on/,
      );
      const hiding = await startTunnel(proxy, { certificate, localAddress: '127.0.0.2' });
      expect(await verdictOn(hiding)).toMatch(/^problem: The proxy gets its visitors from a raw/);
    }
  });
});
