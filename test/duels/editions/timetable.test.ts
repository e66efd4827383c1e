import { expect, it } from 'vitest';
import { HOUSE_PROMPTS } from '../../../shared/duels/prompts/house.ts';
import { signedIn } from '../../moderation/staff.ts';
import { openArena, openCluster } from '../../support/arena.ts';
import { openPage, PHONE, pressButton } from '../../support/browser.ts';
import { smallFight, tower } from '../../support/builds.ts';
import { blindpick } from '../../support/cli.ts';
import { ADMIN_TOKEN } from '../../support/client.ts';
import { signIn } from '../../support/console.ts';
import { describeWith } from '../../support/programs.ts';
import { build, calls, FINISH, listing, says, startProvider } from '../../support/provider.ts';
import { screenedText } from '../prompts/screener.ts';

const MODELS = ['lab/alder', 'lab/birch'];
const [MONDAY, TUESDAY, WEDNESDAY] = ['2031-03-03', '2031-03-04', '2031-03-05'];
const at = (day, time) => `${day}T${time}:00.000Z`;

const startModels = () =>
  startProvider({
    models: MODELS.map((id) => listing(id)),
    answer: ({ body }) => (screenedText(body) ? says('ALLOW') : calls([build(tower(3)), FINISH])),
  });

/** Monday at 09:00, with two models and cards of two fights. */
async function openEvening(settings) {
  const provider = await startModels();
  const arena = await openArena({
    settings: { ...provider.settings, CARD_SIZE: '2', ...settings },
  });
  await arena.admin('POST', '/roster', { models: MODELS });
  const viewer = await arena.connect();
  const state = async () => (await arena.admin('GET', '/editions')).body;
  const editionOf = async (id) => (await state()).editions.find((each) => each.id === id);
  async function send(path, body = {}) {
    const answer = await arena.admin('POST', path, body);
    expect(answer.status, answer.text).toBe(200);
    return answer.body;
  }
  async function built(path = '/editions/run', body = {}) {
    const { id } = await send(path, body);
    await expect
      .poll(async () => (await editionOf(id)).fights.map(({ status }) => status))
      .toEqual(['ready', 'ready']);
    return id;
  }
  const schedule = () => viewer.last('schedule') ?? viewer.snapshot;
  const cardDays = async () =>
    (await arena.query(`select day from editions where day is not null order by day`)).map(
      ({ day }) => day,
    );

  /** Moves the clock, and waits until the scheduler and the hub have both looked at it. */
  async function reach(instant) {
    arena.clock.set(instant);
    const passes = [];
    arena.platform.activity.observer = (_kind, name) => passes.push(name);
    const passesOf = (name) => passes.filter((each) => each === name).length;
    const looks = () => {
      arena.platform.changes.announceHere('anything');
      return Math.min(passesOf('scheduler'), passesOf('schedule'));
    };
    await arena.stepUntil(looks).toBeGreaterThan(2);
  }

  /** The console, the board, the viewers and the calendar all give these times. */
  async function expectNext(cardAt, revealAt) {
    const said = async () => {
      const { nextCardAt, nextReveal } = await state();
      const calendar = (await arena.send('GET', '/reveal.ics')).text;
      return [
        [nextCardAt, (await arena.read('/prompts')).cardAt],
        [nextReveal.at, schedule().next.revealAt, /DTSTART:(\w+)/.exec(calendar)[1]],
      ];
    };
    const inCalendar = revealAt.replace(/[-:]|\.000/g, '');
    await arena.stepUntil(said).toEqual([
      [cardAt, cardAt],
      [revealAt, revealAt, inCalendar],
    ]);
  }
  return { arena, provider, state, editionOf, send, built, schedule, cardDays, reach, expectNext };
}

it('counts down only to what will happen, after Build now and after an early reveal', async () => {
  const { arena, built, send, schedule, expectNext, reach, cardDays } = await openEvening();
  const id = await built();
  await expectNext(at(TUESDAY, '12:00'), at(MONDAY, '18:00'));
  const answer = await send(`/editions/${id}/reveal`);
  expect(await arena.read('/edition')).toMatchObject({ id, fights: { length: 2 } });
  expect(await send(`/editions/${id}/reveal`)).toEqual(answer);
  await expectNext(at(TUESDAY, '12:00'), at(TUESDAY, '18:00'));
  await reach(at(MONDAY, '18:30'));
  expect([await cardDays(), schedule().late]).toEqual([[MONDAY], false]);
});

it('holds a card past its time and into the next day, at no cost and with no alarm', async () => {
  const { arena, provider, built, send, schedule, reach, state, cardDays } = await openEvening();
  const id = await built();
  await send(`/editions/${id}/hold`);
  const asked = provider.requests.length;
  for (const instant of [at(MONDAY, '19:30'), at(TUESDAY, '12:30'), at(TUESDAY, '19:30')]) {
    await reach(instant);
    await expect.poll(schedule).toMatchObject({ next: { id, held: true }, late: false });
    expect((await arena.pick(schedule().next.fights[0].id, 'a')).error.code).toBe('not-revealed');
  }
  expect([provider.requests.length, await cardDays()]).toEqual([asked, [TUESDAY]]);
  expect((await state()).alerts).toEqual([]);
  await send(`/editions/${id}/move`, { revealAt: `${TUESDAY}T20:00:00` });
  arena.clock.set(at(TUESDAY, '20:00'));
  await expect.poll(() => schedule().edition?.id).toBe(id);
});

it('moves a built card with the timetable, unless it was moved or the new time has passed', async () => {
  const { built, send, expectNext, reach, schedule } = await openEvening();
  const id = await built();
  await send('/settings', { REVEAL_TIME: '20:00', TIME_ZONE: 'Europe/Paris' });
  await expectNext(at(TUESDAY, '11:00'), at(MONDAY, '19:00'));
  await reach(at(MONDAY, '15:00'));
  await send('/settings', { REVEAL_TIME: '14:00' });
  await reach(at(MONDAY, '15:01'));
  expect(schedule().next).toMatchObject({ id, revealAt: at(MONDAY, '19:00') });
  await send('/settings', { REVEAL_DAYS: 'Wednesday, fri' });
  await expectNext(at('2031-03-07', '11:00'), at(WEDNESDAY, '13:00'));
  await send(`/editions/${id}/move`, { revealAt: `${WEDNESDAY}T22:00:00` });
  await send('/settings', { REVEAL_TIME: '16:00' });
  await reach(at(MONDAY, '15:02'));
  await expectNext(at('2031-03-07', '11:00'), at(WEDNESDAY, '21:00'));
});

it("keeps a skipped day's card for the next, and takes it back when the skip is undone", async () => {
  const { provider, built, send, expectNext, reach, schedule, cardDays } = await openEvening();
  const id = await built();
  const asked = provider.requests.length;
  await reach(at(MONDAY, '13:00'));
  await send(`/days/${TUESDAY}/skip`);
  await send(`/days/${MONDAY}/skip`);
  await expectNext(at('2031-03-06', '12:00'), at(WEDNESDAY, '18:00'));
  await send(`/days/${MONDAY}/reset`);
  await expectNext(at(WEDNESDAY, '12:00'), at(MONDAY, '18:00'));
  await reach(at(MONDAY, '18:00'));
  await reach(at(TUESDAY, '19:00'));
  await expect.poll(schedule).toMatchObject({ edition: { id }, late: false });
  expect([provider.requests.length, await cardDays()]).toEqual([asked, [MONDAY]]);
});

it('brings a held card back at once when its skip is undone, and keeps its hold on the way', async () => {
  const { built, send, expectNext, schedule } = await openEvening();
  const id = await built();
  await send(`/editions/${id}/hold`);
  await send(`/days/${MONDAY}/skip`);
  await expectNext(at(WEDNESDAY, '12:00'), at(TUESDAY, '18:00'));
  expect(schedule().next).toMatchObject({ id, held: true });
  await send(`/days/${MONDAY}/reset`);
  await expectNext(at(TUESDAY, '12:00'), at(MONDAY, '18:00'));
});

it.each([
  ['models are added', ['/roster/retire', { models: MODELS }], ['/roster', { models: MODELS }]],
  [
    'its weekday is added',
    ['/settings', { REVEAL_DAYS: 'tue' }],
    ['/settings', { REVEAL_DAYS: null }],
  ],
])("makes no card unasked when %s after the day's reveal time", async (_, before, after) => {
  const { arena, send, reach, cardDays, expectNext, schedule, built } = await openEvening();
  await send(...before);
  await reach(at(MONDAY, '20:00'));
  await send(...after);
  await reach(at(MONDAY, '20:05'));
  expect([await cardDays(), schedule().late]).toEqual([[], false]);
  await expectNext(at(TUESDAY, '12:00'), at(TUESDAY, '18:00'));
  const id = await built('/editions/run', { revealWhenBuilt: true });
  await expect.poll(() => arena.read('/edition')).toMatchObject({ id });
  expect(await cardDays()).toEqual([MONDAY]);
});

it('holds a card that has the time of an import, rather than close one with the other', async () => {
  const { arena, built, editionOf, state } = await openEvening();
  const order = { revealAt: at(MONDAY, '18:00'), fights: [smallFight()] };
  const imported = (await arena.admin('POST', '/editions', order)).body;
  const id = await built();
  arena.clock.set(order.revealAt);
  await expect.poll(async () => (await state()).alerts).toMatchObject([{ key: `clash:${id}` }]);
  expect((await arena.read('/edition')).id).toBe(imported.id);
  expect(await editionOf(id)).toMatchObject({ status: 'scheduled', held: true });
});

it('promises no reveal in an arena that has no models and no edition waiting', async () => {
  const arena = await openArena({ settings: { SAMPLES: 'false' } });
  const starts = async () => (await arena.send('GET', '/reveal.ics')).text.match(/DTSTART:\w+/g);
  expect([(await arena.connect()).snapshot.next.unplanned, await starts()]).toEqual([true, null]);
  await arena.admin('POST', '/editions', {
    revealAt: at(TUESDAY, '20:00'),
    fights: [smallFight()],
  });
  expect((await arena.connect()).snapshot.next.unplanned).toBeUndefined();
  expect(await starts()).toEqual(['DTSTART:20310304T200000Z']);
});

it('gives a card the time and the hold that were planned for its day', async () => {
  const { send, expectNext, reach, schedule, cardDays } = await openEvening({
    REVEAL_DAYS: 'fri',
    SAMPLES: 'false',
  });
  await send(`/days/${TUESDAY}/move`, { revealAt: `${TUESDAY}T10:00:00` });
  await expectNext(at(TUESDAY, '04:00'), at(TUESDAY, '10:00'));
  await send(`/days/${TUESDAY}/hold`);
  await reach(at(MONDAY, '13:00'));
  expect(await cardDays()).toEqual([]);
  await reach(at(TUESDAY, '04:00'));
  await expect
    .poll(() => schedule().next)
    .toMatchObject({ revealAt: at(TUESDAY, '10:00'), held: true, fights: { length: 2 } });
});

it('cancels a card unseen, gives its prompts back, and makes no other that day', async () => {
  const { arena, built, send, expectNext, reach, schedule, cardDays } = await openEvening();
  await arena.post('/prompts', { text: 'A windmill' });
  const id = await built();
  await send(`/editions/${id}/cancel`);
  await expectNext(at(TUESDAY, '12:00'), at(TUESDAY, '18:00'));
  await expect.poll(() => arena.read('/prompts')).toMatchObject({ top: [{ text: 'A windmill' }] });
  await reach(at(MONDAY, '18:30'));
  expect([await cardDays(), schedule().late]).toEqual([[], false]);
  expect((await arena.admin('POST', `/editions/${id}/reveal`, {})).status).toBe(409);
});

it('rehearses unseen until the press, and leaves the day its card, prompts and streaks', async () => {
  const { arena, built, send, editionOf, expectNext, schedule, reach } = await openEvening();
  await arena.post('/prompts', { text: 'A windmill' });
  const { ordinal } = await arena.goLive([smallFight()]);
  const id = await built('/editions/rehearse');
  expect(await send('/editions/rehearse')).toEqual({ id });
  expect((await editionOf(id)).fights.map(({ prompt }) => prompt)).toEqual(
    HOUSE_PROMPTS.slice(0, 2),
  );
  await expectNext(at(MONDAY, '12:00'), at(MONDAY, '18:00'));
  expect(schedule()).toMatchObject({ next: { id: null }, late: false });

  await send(`/editions/${id}/reveal`);
  expect(await arena.read('/edition')).toMatchObject({ id, ordinal });
  await reach(at(MONDAY, '12:00'));
  await expect.poll(() => schedule().next.fights).toHaveLength(2);
  arena.clock.set(at(MONDAY, '18:00'));
  await expect
    .poll(() => schedule().edition)
    .toMatchObject({ ordinal: ordinal + 1, fights: [{ prompt: 'A windmill' }, {}] });
});

it('rehearses from the command line beside a card that waits', async () => {
  const { arena, built, schedule } = await openEvening();
  const card = await built();
  const { stdout } = await blindpick(['edition', 'rehearse', '--url', arena.url], { ADMIN_TOKEN });
  expect(stdout).toContain('(rehearsal)');
  await expect.poll(schedule).toMatchObject({ edition: { sample: false }, next: { id: card } });
  await blindpick(['edition', 'reveal', card, '--url', arena.url], { ADMIN_TOKEN });
  expect((await arena.read('/edition')).id).toBe(card);
});

it('replaces a pulled fight with the next prompt, once, and never with its own again', async () => {
  const { arena, built, send, editionOf, schedule } = await openEvening();
  for (const text of ['A kite', 'A kite', 'A kite', 'A walrus', 'A walrus', 'A windmill'])
    await arena.post('/prompts', { text });
  const id = await built();
  const [kite, walrus] = (await editionOf(id)).fights;
  const replace = (fight) => arena.admin('POST', `/fights/${fight.id}/replace`, {});
  expect((await replace(kite)).status).toBe(409);
  await send(`/fights/${kite.id}/pull`, { note: 'Off topic' });
  for (const text of ['A kite', 'A kite']) await arena.post('/prompts', { text });
  const answers = await Promise.all([replace(kite), replace(kite)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  await expect.poll(() => schedule().next.fights).toHaveLength(2);
  await send(`/editions/${id}/reveal`);
  expect((await arena.read('/edition')).fights).toMatchObject([
    { id: walrus.id, number: 1 },
    { prompt: 'A windmill', number: 2 },
  ]);
});

it('refuses a time or a day that cannot be, by its cause, and anyone but an admin', async () => {
  const { arena, built, expectNext } = await openEvening();
  const id = await built();
  const other = { revealAt: at(MONDAY, '21:00'), fights: [smallFight()] };
  await arena.admin('POST', '/editions', other);
  for (const [path, body, cause] of [
    [`/editions/${id}/move`, { revealAt: at(MONDAY, '08:00') }, 'has passed'],
    [`/editions/${id}/move`, { revealAt: '2099-01-01T00:00:00Z' }, '366 days'],
    [`/editions/${id}/move`, { revealAt: 'tonight' }, 'ISO 8601'],
    [`/editions/${id}/move`, { revealAt: other.revealAt }, 'Another reveal'],
    [`/editions/${id}/move`, { revealAt: at(TUESDAY, '18:00') }, 'Another reveal'],
    [`/days/${MONDAY}/move`, { revealAt: other.revealAt }, 'Another reveal'],
    [`/days/${TUESDAY}/move`, { revealAt: at(WEDNESDAY, '18:00') }, `not on ${TUESDAY}`],
    ['/days/2031-03-02/skip', {}, 'has passed'],
    ['/days/2031-02-30/skip', {}, 'must be a day'],
    ['/editions/run', { day: '9999-12-31' }, '366 days'],
  ])
    expect((await arena.admin('POST', path, body)).body.error.message, path).toContain(cause);
  const moderator = await signedIn(arena, 'mod');
  for (const path of [`/editions/${id}/reveal`, `/editions/${id}/cancel`, `/days/${MONDAY}/skip`])
    expect((await moderator.send('POST', path, {})).status, path).toBe(403);
  await expectNext(at(TUESDAY, '12:00'), at(MONDAY, '18:00'));
});

it('has a waiting sample keep to the timetable too', async () => {
  const arena = await openArena();
  const viewer = await arena.connect();
  const next = () => viewer.last('schedule')?.next;
  await arena.admin('POST', `/editions/${viewer.snapshot.next.id}/reveal`, {});
  await expect.poll(next).toMatchObject({ sample: true, revealAt: at(MONDAY, '18:00') });
  await arena.admin('POST', `/days/${MONDAY}/skip`, {});
  await arena.admin('POST', '/settings', { REVEAL_TIME: '19:00' });
  await expect.poll(next).toMatchObject({ sample: true, revealAt: at(TUESDAY, '19:00') });
  expect(await arena.read('/prompts')).toMatchObject({ noModels: true });
});

describeWith(['initdb', 'redis-server'], 'two hubs', () => {
  it('reveal once when Reveal now is pressed on both', async () => {
    const { hubs } = await openCluster();
    const order = { revealAt: at(MONDAY, '18:00'), fights: [smallFight()] };
    const { id } = (await hubs[0].admin('POST', '/editions', order)).body;
    const viewers = await Promise.all(hubs.map((hub) => hub.connect()));
    const answers = await Promise.all(
      hubs.map((hub) => hub.admin('POST', `/editions/${id}/reveal`, {})),
    );
    expect(answers[0].body).toEqual({ id, revealAt: answers[1].body.revealAt });
    for (const viewer of viewers)
      await expect.poll(() => viewer.all('reveal')).toMatchObject([{ editionId: id }]);
  });
});

describeWith(['chromium'], 'the console on a phone', () => {
  it("plans the week in the arena's zone, rehearses, and runs the evening", async () => {
    const { arena, state, schedule } = await openEvening({ TIME_ZONE: 'Europe/Paris' });
    const { page } = await openPage({ ...PHONE, timezoneId: 'Asia/Tokyo', locale: 'en-GB' });
    await signIn(page, arena, 'admin');
    await page.getByRole('link', { name: 'Card', exact: true }).click();
    const dialog = page.getByRole('dialog');
    const press = (within, name) =>
      pressButton(
        {
          getByRole: (role, options) => within.getByRole(role, { ...options, exact: true }),
          evaluate: (script) => page.evaluate(script),
        },
        name,
      );
    async function decide(within, button, confirm, time) {
      await press(within, button);
      if (time) await dialog.getByLabel('Time in Europe/Paris').fill(time);
      await press(dialog, confirm);
      await dialog.waitFor({ state: 'hidden' });
    }
    const day = (name) => page.locator('.coming-day', { hasText: name });
    await decide(day('Tue 4 Mar'), 'Skip', 'Skip the day');
    await decide(day('Wed 5 Mar'), 'Time', 'Set the time', '21:30');
    await day('Wed 5 Mar').getByText('21:30').waitFor();
    expect((await state()).days.slice(1, 3)).toMatchObject([
      { state: 'skipped' },
      { state: 'open', revealAt: at(WEDNESDAY, '20:30') },
    ]);

    await decide(page, 'Rehearse', 'Build a rehearsal');
    await expect.poll(() => page.locator('.tag.good').count()).toBe(2);
    await decide(page, 'Reveal now', 'Reveal');
    await decide(page, 'Build now', 'Start building');
    await page.getByRole('heading', { name: 'Reveal at 18:00 (Europe/Paris)' }).waitFor();
    await press(page.locator('section', { hasText: 'Reveal at' }), 'Hold');
    await expect.poll(() => schedule().next).toMatchObject({ held: true, fights: { length: 2 } });
    await decide(page, 'Move', 'Move it', `${MONDAY}T19:15`);
    await expect.poll(() => schedule().next.revealAt).toBe(at(MONDAY, '18:15'));
    expect(schedule().next.held).toBeUndefined();
  });
});
