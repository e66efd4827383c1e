import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { gcm } from '@noble/ciphers/aes.js';
import { managedNonce } from '@noble/ciphers/utils.js';
import { expect, it, onTestFinished } from 'vitest';
import { openArena } from '../../support/arena.ts';
import { openPage, PARTITIONED, pixelsOf, pressButton } from '../../support/browser.ts';
import { smallFight } from '../../support/builds.ts';
import { describeWith } from '../../support/programs.ts';
import {
  countDraws,
  drawsOf,
  markedFight,
  MARKS,
  watchForMarks,
  seriousFaults,
} from '../../support/watching.ts';

const SCREEN = { viewport: { width: 800, height: 600 } };
const isOrange = ([red, green, blue]) => red > 120 && green < red && blue < 20;

/** Someone else's page, on another site than the arena's. */
async function hostPage(body) {
  const server = createServer((_request, response) =>
    response.setHeader('content-type', 'text/html').end(`<!doctype html>${body}`),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `http://localhost:${server.address().port}/`;
}

describeWith(['chromium'], 'the widget', () => {
  it('counts down, reveals and takes a pick in a sandbox, blind until then', async () => {
    const arena = await openArena();
    const revealAt = '2031-03-03T10:00:00Z';
    const card = [markedFight('A marked tower'), markedFight('A regretted tower')];
    await arena.admin('POST', '/editions', { revealAt, fights: card });
    const { html } = (await arena.send('GET', `/oembed?url=${arena.url}/`)).body;
    const { page, requests, errors } = await openPage(SCREEN);
    const marks = watchForMarks(page);
    await page.goto(await hostPage(html.replace('<iframe', '<iframe sandbox="allow-scripts"')));
    const widget = page.frameLocator('iframe');
    await expect.poll(() => widget.getByRole('timer').last().innerText()).toMatch(/^00\W+5\d/);
    expect(await page.frames()[1].evaluate('origin')).toBe('null');

    arena.clock.set(revealAt);
    await widget.getByRole('heading', { name: 'A marked tower' }).waitFor();
    const build = widget.locator('[data-painter=webgl] canvas').first();
    await expect.poll(async () => (await pixelsOf(build)).share(isOrange)).toBeGreaterThan(0.01);
    const { fights } = await arena.read('/edition');
    await arena.pick(fights[0].id, 'b');
    await widget.getByText('1 pick so far').waitFor();
    expect(await marks()).toEqual([]);

    await widget.getByRole('button', { name: 'Pick A' }).click();
    await widget.getByText('Counted. The crowd is split').waitFor();
    expect(await widget.locator('h2').first().innerText()).toMatch(MARKS);
    // Both in what was shown and in the socket's frames, so the scan does see the sandbox.
    expect((await marks()).length).toBeGreaterThan(1);

    const scripts = [...new Set(requests.filter((url) => url.endsWith('.js')))];
    const sizes = scripts.map(async (url) => gzipSync(await (await fetch(url)).text()).length);
    const total = (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
    expect(total).toBeGreaterThan(50_000);
    expect(total).toBeLessThanOrEqual(120_000);

    await widget.getByRole('button', { name: 'Next fight' }).click();
    await widget.getByText('A regretted tower').waitFor();
    await arena.admin('POST', `/fights/${fights[1].id}/pull`, { note: 'Not fit to show.' });
    await widget.getByText('A regretted tower').waitFor({ state: 'detached' });

    // The sandbox keeps nothing, so a reload is a new device, whose pick shares a browser key.
    await page.reload();
    await widget.getByRole('button', { name: 'Pick B' }).click();
    await widget.getByText('Counted.').waitFor();
    const keys = await arena.query(`
      select count(distinct voter_key)::int as voters, count(distinct browser_key)::int as browsers
      from ballots where fight_id = '${fights[0].id}' and via = 'socket'`);
    expect(keys).toEqual([{ voters: 2, browsers: 1 }]);
    expect(errors).toEqual([]);
  });

  it('hands its picks to the site across partitioned storage, and to nobody else', async () => {
    const arena = await openArena({ workers: false });
    const card = [1, 2, 3, 4].map((number) => smallFight('lab/elm', 'lab/fir', `No. ${number}`));
    const ids = (await arena.goLive(card)).fights.map(({ id }) => id);
    const flags = [PARTITIONED, '--disable-3d-apis'];
    const { page, context, requests, errors } = await openPage({ ...SCREEN, flags, whole: true });
    let isHeldBack = false;
    await page.routeWebSocket(/socket\.io/, (socket) => {
      const hub = socket.connectToServer();
      socket.onMessage((message) => isHeldBack || hub.send(message));
    });
    const pick = async (screen, number, side, outcome) => {
      await screen.getByRole('button', { name: `Fight ${number}` }).click();
      await pressButton(screen, `Pick ${side}`);
      await screen.getByText(outcome).waitFor();
    };
    const stored = (screen) => screen.evaluate('JSON.stringify({ ...localStorage })');
    const deviceOf = (screen) =>
      screen.evaluate(`JSON.parse(localStorage['blindpick:device:secret']).value`);

    const site = await context.newPage();
    await site.goto(arena.url);
    await pick(site, 1, 'A', 'Counted.');
    const ownDevice = await deviceOf(site);
    await site.close();

    const listening = `<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>`;
    const frame = `<iframe src="${arena.url}/embed/live" width="720" height="520"></iframe>`;
    await page.goto(await hostPage(listening + frame));
    const widget = page.frames()[1];
    await pick(widget, 2, 'B', 'Counted.');
    // The proof of partitioning: one origin, with two stores.
    const widgetDevice = await deviceOf(widget);
    expect(widgetDevice).not.toBe(ownDevice);
    expect(await stored(widget)).not.toContain(`pick:${ids[0]}`);
    isHeldBack = true;
    await pick(widget, 3, 'A', 'Sending your pick');
    await pick(widget, 1, 'B', 'Sending your pick');

    const link = widget.getByRole('link');
    expect(await link.count()).toBe(1);
    const copied = await link.evaluate(({ href }) => href);
    const [opened] = await Promise.all([context.waitForEvent('page'), link.click()]);
    for (const number of [1, 2, 3]) {
      await opened.getByRole('button', { name: `Fight ${number}` }).click();
      await opened.getByText('Counted.').waitFor();
    }
    expect([opened.url(), await deviceOf(opened)]).toEqual([`${arena.url}/`, ownDevice]);
    await pick(opened, 4, 'A', 'Counted.');

    // Back on the blog, the held picks are sent again, and the last fight is picked once more.
    isHeldBack = false;
    await page.reload();
    await pick(page.frames()[1], 4, 'B', 'picked this fight already');
    const ballots = await arena.query(`
      select coalesce(reason, choice) as verdict from ballots join fights on id = fight_id
      where via = 'socket' order by slot, position`);
    expect(ballots.map(({ verdict }) => verdict).join()).toBe('a,repeat,b,a,a,repeat');
    const secrets = [
      widgetDevice,
      ...(await stored(page.frames()[1])).match(/(?<=pickId\W+)[\w-]+/g),
    ];
    const exposed = [
      copied,
      requests,
      arena.logs,
      await opened.evaluate('document.referrer'),
    ].join();
    expect(secrets.filter((secret) => exposed.includes(secret))).toEqual([]);
    expect(await page.evaluate('heard')).toEqual([]);

    // A friend gets the copied link, and then one from a site that mimics the widget's address.
    const friend = await (await context.browser().newContext(SCREEN)).newPage();
    const [key, planted] = [Buffer.alloc(32, 1), randomUUID()];
    const fights = [{ fightId: ids[0], device: planted, pick: { choice: 'a', pickId: planted } }];
    const sealed = Buffer.from(managedNonce(gcm)(key).encrypt(Buffer.from(JSON.stringify(fights))));
    const mimic = await hostPage(`<a referrerpolicy="unsafe-url"
      href="${arena.url}/#hand-over=${sealed.toString('hex')}">Go</a>`);
    const expectNothingTaken = async () => {
      await friend.getByText('Pick to see which AI built what').waitFor();
      expect(friend.url()).toBe(`${arena.url}/`);
      expect(await stored(friend)).not.toMatch(/blindpick:(pick|fight-device):/);
    };
    await friend.goto(copied);
    await expectNothingTaken();
    await friend.goto(`${mimic}embed/live?hand-over=${key.toString('hex')}`);
    await friend.getByRole('link').click();
    await expectNothingTaken();
    expect(await friend.evaluate('document.referrer')).toContain(key.toString('hex'));
    expect(errors).toEqual([]);
  });

  it('comes from one script tag, obeys its options, and draws nothing off screen', async () => {
    const arena = await openArena();
    const [{ id }] = (await arena.goLive([smallFight()])).fights;
    const { page, context, errors } = await openPage(SCREEN);
    await countDraws(context);
    const globals = () => page.evaluate('Object.keys(window).filter(isNaN).sort()');
    await page.goto(await hostPage(''));
    const before = await globals();
    await page.goto(
      await hostPage(`<script src="${arena.url}/embed.js" async></script>
        <blindpick-duel fight="${arena.url}/fights/${id}" theme="light" side="b" loop></blindpick-duel>
        <div style="height: 3000px"></div>`),
    );
    const widget = page.frameLocator('iframe');
    await widget.locator('[data-drawn]').waitFor();
    const frame = page.frames()[1];
    expect(await globals()).toEqual(before);
    expect(await widget.locator('.side-badge').allInnerTexts()).toEqual(['B']);
    expect(await frame.evaluate('getComputedStyle(document.body).colorScheme')).toBe('light');
    expect(await seriousFaults(frame)).toEqual([]);

    const slider = () => widget.getByRole('slider').inputValue().then(Number);
    await expect.poll(slider).toBe(100);
    await expect.poll(slider).toBeLessThan(100);
    await page.evaluate('scrollTo(0, 2000)');
    await expect.poll(() => drawsOf(frame)).toBe(0);
    // Longer than a loop's rest, so that stillness cannot be mistaken for one.
    const drawn = await frame.evaluate('draws');
    await page.waitForTimeout(4500);
    expect(await frame.evaluate('draws')).toBe(drawn);
    await page.evaluate('scrollTo(0, 0)');
    await expect.poll(() => frame.evaluate('draws')).toBeGreaterThan(drawn);

    // The fight closes, and stays in its widget to be guessed at.
    await arena.goLive([smallFight('lab/elm', 'lab/fir', 'Another')]);
    await page.locator('blindpick-duel').evaluate((tag) => tag.setAttribute('autoplay', 'false'));
    await frame.waitForURL(/autoplay=false/);
    await widget.locator('[data-drawn]').waitFor();
    await widget.getByRole('button', { name: 'Play', exact: true }).waitFor();
    await widget.getByRole('button', { name: 'See both builds and pick' }).click();
    await widget.getByRole('button', { name: 'Pick A' }).click();
    await widget.getByText('just for fun').waitFor();
    await arena.admin('POST', `/fights/${id}/pull`, { note: 'Not fit to show.' });
    await widget.getByText('Not fit to show.').waitFor();
    expect([await widget.locator('h1, canvas').count(), errors]).toEqual([0, []]);

    await page.locator('blindpick-duel').evaluate((tag) => tag.setAttribute('fight', 'a/b c'));
    await widget.getByText('not a fight’s id or link').waitFor();
  });
});
