import axe from 'axe-core';
import { expect, it } from 'vitest';
import { MINUTE } from '../../shared/time.ts';
import { openSeason, planOf, voterAt } from '../seasons/seasons.ts';
import { openArena } from '../support/arena.ts';
import { DESKTOP, openPage } from '../support/browser.ts';
import { smallFight, tower } from '../support/builds.ts';
import { newPerson } from '../support/client.ts';
import { describeWith } from '../support/programs.ts';
import { pickMany, stuffer } from './staff.ts';

const STILL = { ...DESKTOP, reducedMotion: 'reduce' };

async function signIn(page, arena, role) {
  const { password } = (await arena.admin('POST', '/moderators', { name: 'mod', role })).body;
  await page.goto(`${arena.url}/console`);
  await page.getByLabel('Name').fill('mod');
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const heading = (page, name) => page.getByRole('heading', { name }).waitFor();

async function decide(page, scope, verb, reason, confirm = verb) {
  await press(scope, verb);
  await page.getByRole('dialog').getByRole('textbox').fill(reason);
  await press(page.getByRole('dialog'), confirm);
}

/** Fifteen people back alder, and one address backs birch as often. */
async function stuffSeason(arena) {
  await openSeason(arena, planOf({ competitors: ['alder', 'birch'], prompts: ['chair'] }));
  const scout = voterAt(arena);
  const { ticket, files } = await scout.show();
  const { result } = await scout.cast(ticket, 'tie');
  for (let ballot = 0; ballot < 30; ballot++) {
    const [name, person] = ballot < 15 ? ['alder', newPerson()] : ['birch', stuffer()];
    const voter = voterAt(arena, 'spring', person);
    const shown = await voter.show();
    const file = files[result.a.competitor === name ? 'a' : 'b'];
    arena.clock.advance(5000);
    await voter.cast(shown.ticket, shown.files.a === file ? 'a' : 'b');
  }
}

describeWith(['chromium'], 'the console', () => {
  it('shows stuffing with no reload; excluding moves the leaderboard, and restoring undoes it', async () => {
    const arena = await openArena();
    const rivals = smallFight('lab/cedar', 'lab/damson', 'A contested tower');
    const { fights } = await arena.goLive([rivals, ...Array(8).fill(smallFight())]);
    arena.clock.advance(MINUTE);
    for (const { id } of fights.slice(1)) await pickMany(arena, id, 'a', 10);
    await pickMany(arena, fights[0].id, 'b', 9);
    const [{ result }] = await pickMany(arena, fights[0].id, 'a', 21);

    const { page, context, requests, errors } = await openPage(STILL);
    const crowd = await context.newPage();
    await crowd.goto(`${arena.url}/leaderboard`);
    const rivalsInOrder = async () =>
      (await crowd.locator('.standing bdi').allInnerTexts()).filter((name) =>
        /cedar|damson/.test(name),
      );
    await signIn(page, arena, 'moderator');
    await heading(page, 'Tonight looks clean');
    expect(await page.getByRole('navigation').innerText()).not.toMatch(/Team|Log/);

    const sockets = await Promise.all(Array.from({ length: 30 }, () => arena.connect(stuffer())));
    await Promise.all(sockets.map(({ pick }) => pick(fights[0].id, 'b')));
    const signal = page.locator('.signal', {
      hasText: '30 ballots from one address went 100% to B',
    });
    await signal.waitFor();
    await heading(page, '1 signal to judge');
    await page.getByRole('img', { name: /39 for B, of which 30 flagged/ }).waitFor();
    expect(await signal.innerText()).toMatch(/With them\s+A 35%[^]*Without\s+A 70%/);
    expect(await page.content()).not.toMatch(/cedar|damson/);
    await expect.poll(rivalsInOrder).toEqual([result.b.model, result.a.model]);
    const caughtUp = `select from leaderboards where revision = (select sum(revision) from editions)`;
    await expect.poll(() => arena.query(caughtUp)).toHaveLength(1);

    await signal.getByRole('button', { name: /Standings with and without/ }).click();
    await signal.getByRole('row', { name: new RegExp(`${result.b.model}.*−`) }).waitFor();
    const stuffed = await arena.read('/leaderboard');
    await decide(page, signal, 'Exclude', 'One script, <b>thirty</b> browsers');
    await heading(page, 'No signal is open');
    await expect.poll(rivalsInOrder).toEqual([result.a.model, result.b.model]);

    await decide(page, signal, 'Restore', 'It was a classroom');
    await heading(page, '1 signal to judge');
    await expect.poll(() => arena.read('/leaderboard')).toEqual(stuffed);
    await expect.poll(rivalsInOrder).toEqual([result.b.model, result.a.model]);
    expect((await arena.admin('GET', '/audit')).body.entries.slice(0, 3)).toMatchObject([
      { actor: 'mod', details: { kind: 'restore', reason: 'It was a classroom' } },
      { actor: 'mod', details: { kind: 'exclude' } },
      { actor: 'mod', action: expect.stringContaining('names the models') },
    ]);

    const contested = page.locator('.voting', { hasText: 'contested' });
    await arena.admin('POST', '/rulings', { kind: 'void', fightId: fights[0].id, reason: 'Odd' });
    await heading(page, 'Tonight looks clean');
    expect(await contested.innerText()).toMatch(/not counted/i);
    expect(await contested.innerText()).not.toMatch(/Counting now|No signal/i);
    await decide(page, contested, 'Reinstate', 'A mistake');
    await heading(page, '1 signal to judge');

    await crowd.getByRole('link', { name: 'Duel' }).click();
    await heading(crowd, 'A contested tower');
    await decide(page, contested, 'Pull', '<i>Unfair</i>');
    await crowd.getByText('A moderator pulled a fight: <i>Unfair</i>').waitFor();
    expect(await crowd.locator('main').innerText()).not.toContain('contested');
    await heading(page, 'Tonight looks clean');

    await arena.admin('POST', '/moderators/mod/revoke');
    await heading(page, 'Sign in');
    expect(requests.filter((url) => url.endsWith('/console'))).toHaveLength(1);
    expect(errors).toEqual([]);
  });

  it("does the evening's work at 360 px, with no overflow or serious accessibility fault", async () => {
    const arena = await openArena();
    const [live] = (await arena.goLive([smallFight('a/b', 'c/d', 'W'.repeat(140))])).fights;
    await pickMany(arena, live.id, 'a', 15);
    await pickMany(arena, live.id, 'b', 15, stuffer);
    await stuffSeason(arena);
    const waiting = smallFight();
    waiting.builds[0].calls.push(tower(2, 'The cockpit'));
    await arena.admin('POST', '/editions', { revealAt: '2031-03-03T10:00:00Z', fights: [waiting] });
    await arena.post('/prompts', { text: 'A cockpit' });

    const { page, errors } = await openPage({
      ...STILL,
      timezoneId: 'UTC',
      viewport: { width: 360, height: 740 },
    });
    async function inspect(view) {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate('axe.run()');
      const faults = violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
      const width = await page.evaluate('document.documentElement.scrollWidth');
      expect({ view, faults, width, errors }).toEqual({ view, faults: [], width: 360, errors: [] });
    }
    const open = (name) => page.getByRole('navigation').getByRole('link', { name }).click();

    await signIn(page, arena, 'admin');
    await heading(page, '2 signals to judge');
    const seasonSignal = page.locator('.signal', { hasText: 'birch' });
    expect(await seasonSignal.innerText()).toMatch(/With them\s+won \d+%[^]*Without\s+won [0-3]%/);
    await seasonSignal.getByRole('button', { name: /Standings with and without/ }).click();
    await seasonSignal.getByRole('row', { name: /birch.*−/ }).waitFor();
    await decide(page, seasonSignal, 'Block address', 'A script', 'Block');
    await seasonSignal.getByText('Blocked').waitFor();
    expect((await arena.post('/prompts', { text: 'A birch' }, stuffer())).status).toBe(403);
    await inspect('tonight');

    await open('Card');
    await press(page.locator('.cards > li', { hasText: '1 word-list hit' }), 'Preview');
    await page.locator('build-view[data-drawn]').nth(1).waitFor();
    expect(await page.locator('dialog mark').allInnerTexts()).toEqual(['cockpit']);
    await inspect('preview');
    await press(page, 'Close');
    await press(page, 'Delay');
    await press(page.getByRole('dialog'), 'Delay');
    await heading(page, /Reveal at 10:15/);
    const archived = page.locator('past-fights li');
    await decide(page, archived.first(), 'Pull', 'An old wrong');
    await decide(page, archived.filter({ hasText: 'An old wrong' }), 'Put back', 'It was fine');
    await page.getByText('An old wrong').waitFor({ state: 'detached' });
    await inspect('card');

    await open('Prompts');
    await press(page, 'Approve');
    await page.getByText('Next card').waitFor();
    await inspect('prompts');
    await open('Roster');
    await page.getByText('The roster is empty').waitFor();
    await inspect('roster');
    await open('Team');
    await page.getByRole('textbox').fill('second');
    await press(page, 'Add');
    await page.getByText('The password of second').waitFor();
    await inspect('team');
    await open('Log');
    await page.getByText('Delay a reveal').waitFor();
    await inspect('log');

    await open('Tonight');
    await arena.stop();
    await heading(page, 'Out of touch with the arena');
  });
});
