import { expect, it } from 'vitest';
import { openPage } from '../support/browser.ts';
import { smallFight } from '../support/builds.ts';
import { startCaddy } from '../support/caddy.ts';
import { startNginx } from '../support/nginx.ts';
import { describeWith } from '../support/programs.ts';
import { serverStorage } from '../support/storage.ts';
import { expectNothingLost, FULL_CARD, gatherCrowd } from './crowd.ts';
import { holdCommits, startCluster } from './processes.ts';

async function behindNginx({ empty, edit } = {}) {
  const storage = await serverStorage({ empty });
  const cluster = await startCluster(storage);
  const site = await startNginx(
    cluster.hubs.map(({ url }) => url),
    edit,
  );
  return { ...cluster, ...site, storage };
}

/** Sends every request to the next hub, long polls too. */
const neverSticky = (text) => text.replace('http://$blindpick_hubs', 'http://blindpick');

describeWith(['initdb', 'redis-server', 'nginx'], 'two hubs behind round-robin nginx', () => {
  it('loses nothing when a hub is killed in a pick storm, even in mid-commit', async () => {
    // Three processes also race to migrate this database and to make its samples.
    const site = await behindNginx({ empty: true, edit: neverSticky });
    const edition = await site.hubs[0].goLive(FULL_CARD);
    const crowd = await gatherCrowd([site.url], 120);
    expect(await site.viewersPerHub()).toEqual([60, 60]);

    await crowd.storm(edition.fights.slice(0, 4));
    const commits = await holdCommits(site.storage.DATABASE_URL);
    const storm = crowd.storm(edition.fights.slice(4));
    const caught = await commits.caught();
    await site.hubs.find(({ name }) => name === caught).stop('SIGKILL');
    expect(crowd.acknowledged()).toBe(4 * 120);
    await commits.release();
    await storm;

    expect(crowd.unanswered()).toBeGreaterThan(0);
    expect(crowd.viewers.filter(({ connections }) => connections > 1)).toHaveLength(60);
    await expectNothingLost(crowd, edition, site);
    // The dead hub's viewers are not counted twice for long.
    await expect.poll(() => crowd.viewers[0].seen.viewers).toBe(120);
  });

  it('answers what it was asked before it stops on SIGTERM, and hands over its crowd', async () => {
    const site = await behindNginx();
    const [leaving, staying] = site.hubs;
    const crowds = await Promise.all([
      gatherCrowd([site.url], 20),
      gatherCrowd([site.url], 3, { transports: ['polling', 'websocket'] }),
      gatherCrowd([site.url], 3, { transports: ['polling'] }),
    ]);
    const [{ id }] = (await leaving.goLive([smallFight()])).fights;
    const direct = await leaving.connect(undefined, { reconnection: false });
    const polling = await leaving.connect(undefined, {
      reconnection: false,
      transports: ['polling'],
    });

    const commits = await holdCommits(site.storage.DATABASE_URL);
    const open = Promise.all([direct.pick(id, 'a'), polling.pick(id, 'a'), leaving.pick(id, 'b')]);
    await expect.poll(() => leaving.metric('open_requests')).toBe(3);
    const exit = leaving.stop('SIGTERM');
    await expect.poll(leaving.output).toContain('Stopping.');
    // A terminal and npm may each pass the signal on.
    leaving.child.kill('SIGTERM');
    expect(await direct.pick(id, 'b')).toMatchObject({ error: { retry: true } });
    expect((await leaving.send('GET', '/readyz')).status).toBe(503);
    await commits.release();

    expect(await open).toMatchObject(Array(3).fill({ ok: true, counted: true }));
    expect(await exit).toBe(0);
    const probes = await Promise.all([1, 2].map(() => site.send('GET', '/readyz')));
    expect(probes.map(({ status }) => status)).toEqual([200, 200]);
    expect(leaving.output()).not.toMatch(/"level":"(error|fatal)"/);
    await expect.poll(() => staying.metric('viewers')).toBe(26);
    const last = await staying.goLive(FULL_CARD);
    await Promise.all(crowds.map((crowd) => crowd.storm(last.fights)));
    await expectNothingLost({ viewers: crowds.flatMap(({ viewers }) => viewers) }, last, site);
  });
});

describeWith(['initdb', 'redis-server', 'caddy'], 'two hubs behind Caddy', () => {
  it('spreads WebSockets over both, and keeps long polling to one', async () => {
    const { hubs, viewersPerHub } = await startCluster(await serverStorage());
    const site = await startCaddy(hubs.map(({ url }) => url));
    const [{ id }] = (await hubs[0].goLive([smallFight()])).fights;

    await gatherCrowd([site.url], 4);
    expect(await viewersPerHub()).toEqual([2, 2]);
    const polling = await gatherCrowd([site.url], 4, { transports: ['polling'] });
    await polling.storm([{ id }]);
    expect(polling.acknowledged()).toBe(4);
    expect(Math.min(...(await viewersPerHub()))).toBe(2);
  });
});

describeWith(
  ['initdb', 'redis-server', 'nginx', 'chromium'],
  'a browser with a wrong clock',
  () => {
    it("counts down by the hub's time, and resends its pick when its hub is killed", async () => {
      const site = await behindNginx({ edit: neverSticky });
      const revealAt = new Date(Date.now() + 30 * 60_000).toISOString();
      await site.admin('POST', '/editions', { revealAt, fights: [smallFight()] });
      const { page, errors } = await openPage({ viewport: { width: 800, height: 700 } });
      await page.addInitScript(`{
      const now = Date.now;
      window.clockError = 3 * 86_400_000;
      Date.now = () => now() + window.clockError;
    }`);
      await page.goto(site.url);
      const countdown = () => page.locator('reveal-lobby [role=timer]').textContent();
      await expect.poll(countdown).toMatch(/^00:2[89]:\d\d$/);
      await page.evaluate('clockError = -7_200_000');
      const before = await countdown();
      await expect.poll(countdown).not.toBe(before);
      expect(await countdown()).toMatch(/^00:2[789]:\d\d$/);

      const edition = await site.hubs[0].goLive([smallFight('lab/elm', 'lab/fir', 'A late tower')]);
      await page.getByRole('heading', { name: 'A late tower' }).waitFor();
      const commits = await holdCommits(site.storage.DATABASE_URL);
      await page.getByRole('button', { name: 'Pick A' }).click();
      const caught = await commits.caught();
      await site.hubs.find(({ name }) => name === caught).stop('SIGKILL');
      await commits.release();

      await page.getByRole('heading', { name: 'lab/elm' }).waitFor();
      await page.getByText('Yours is the first pick').waitFor();
      expect(
        await site.query(`select choice, reason from ballots where contest_id = '${edition.id}'`),
      ).toEqual([{ choice: 'a', reason: null }]);
      expect(errors).toEqual([]);
    });
  },
);
