// Seeded evenings of picks and mishaps, after which every browser must agree with the record.
import { expect, it, vi } from 'vitest';
import { sha256Hex } from '../../shared/platform/digest.ts';
import { mulberry32 } from '../../shared/platform/random.ts';
import { rule } from '../open-data/story.ts';
import { openSeason, planOf } from '../seasons/seasons.ts';
import { openArena } from '../support/arena.ts';
import { smallFight } from '../support/builds.ts';
import { openShow } from '../support/shows.ts';
import { FlakyBrowser } from './flaky-browser.ts';

/** Set `FUZZ_SEED` to try other evenings. */
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const BROWSERS = 10;
const MOST_TABS = 3;
/** The contest changes before each scene. One more scene follows its close. */
const SCENES = 12;
const STEPS_PER_SCENE = 8;
const ROUNDS = 8;
const PATIENCE = { timeout: 120_000 };
const FATES = ['delivered', 'lost request', 'lost answer', 'late request', 'late answer'];

const reason = 'A test';
const oneOf = (random, options) => options[Math.floor(random() * options.length)];
const namesOf = (at) => [`secret${at}-alder`, `secret${at}-birch`];
const fightsOf = (count) =>
  Array.from({ length: count }, (_, at) => smallFight(...namesOf(at), `Tower ${at}`));

/** Excludes or restores every second or third ballot that was counted. */
async function ruleOnBallots(arena, contestId, kind, every) {
  const ballots = await arena.query(`select ballot_id from ballots
    where contest_id = '${contestId}' and reason is null and position % ${every} = 0`);
  const ballotIds = ballots.map(({ ballotId }) => ballotId);
  if (ballotIds.length > 0) await rule(arena, { kind, ballotIds });
}

async function duel(arena) {
  const edition = await arena.goLive(fightsOf(12));
  const ids = edition.fights.map(({ id }) => id);
  const pulled = [];
  function pull(id) {
    pulled.push(id);
    return arena.admin('POST', `/fights/${id}/pull`, { note: reason });
  }
  const witness = await arena.connect();
  return {
    id: edition.id,
    tap({ site }, random) {
      const fightId = oneOf(random, random() < 0.3 && pulled.length > 0 ? pulled : ids);
      site.pickBook.pick(fightId, oneOf(random, ['a', 'b']));
      return fightId;
    },
    async change(random, drain) {
      const [draw, id] = [random(), oneOf(random, ids)];
      if (pulled.length === 0 || (draw < 0.6 && !pulled.includes(id))) return pull(id);
      // No request is under way for as long as a moderator takes to think better of a pull.
      await drain();
      return arena.admin('POST', `/fights/${pulled.shift()}/put-back`, { reason });
    },
    /** Has the news of a ruling overtake every answer that is still on its way. */
    async spreadNews() {
      const [{ last }] = await arena.query('select max(number) as last from rulings');
      await expect.poll(() => witness.last('tick')?.lastRuling).toBe(last);
    },
    async close() {
      for (const id of ids.slice(0, 4)) if (!pulled.includes(id)) await pull(id);
      await arena.goLive([smallFight()]);
    },
    isLeak: (browser, name, { splits = {}, ...rest }) =>
      ids.some(
        (id, at) =>
          !browser.sent.some(({ key }) => key === id) &&
          (id in splits || JSON.stringify(rest).includes(`secret${at}-`)),
      ),
    entryOf: ({ site }, fightId) => site.pickBook.value.get(fightId),
    shownOf({ site }, fightId) {
      const { choice, answer } = site.pickBook.value.get(fightId);
      return { choice, reason: answer.reason };
    },
    reasons: [null, 'closed', 'excluded', 'void'],
  };
}

async function show(arena) {
  const hosted = await openShow(arena, { rounds: fightsOf(ROUNDS), seconds: 3600 });
  let view = await hosted.run('next');
  let unblinded = 0;
  return {
    id: view.id,
    start: (tab) => (tab.seat = new tab.site.Seat(hosted.code)),
    tap({ seat }, random) {
      const [round, side] = [seat.value.show?.round, oneOf(random, ['a', 'b'])];
      if (!round || !seat.value.player) return undefined;
      if (seat.value.player.plays[round.fightId]) seat.guess(round, side);
      else seat.pick(round, side);
      return round.fightId;
    },
    async change(random) {
      const draw = random();
      if (view.phase === 'voting') {
        if (draw < 0.3 || unblinded === ROUNDS - 1) return;
        view = await hosted.run('lock');
        if (draw < 0.5) return;
      }
      unblinded++;
      view = await hosted.run('result', 'next');
    },
    close: () => hosted.run('finish'),
    isLeak: (browser, name, heard) =>
      [...JSON.stringify(heard).matchAll(/secret(\d+)-/g)].some(([, at]) => at >= unblinded),
    entryOf: ({ seat }, fightId) => seat.value.picks.get(fightId),
    shownOf: ({ seat }, fightId) => ({
      choice: seat.choiceIn(fightId),
      reason: seat.reasonIn({ fightId, voided: false }),
      guess: seat.guessIn(fightId),
    }),
    reasons: [null, 'locked', 'excluded'],
  };
}

async function season(arena) {
  const plan = planOf({ competitors: [...namesOf(0), ...namesOf(1)] });
  await openSeason(arena, plan);
  return {
    id: plan.id,
    start: (tab) => void (tab.booth = tab.site.boothOf(plan.id)).resume(),
    tap({ booth }, random) {
      const { showing, answer } = booth.value;
      if (!showing || answer) return void booth.advance();
      booth.preload('voxels');
      booth.vote(oneOf(random, ['a', 'b', 'tie', 'both_bad']));
      return showing.ticket;
    },
    close: () => arena.admin('POST', `/seasons/${plan.id}/close`, {}),
    isLeak: (browser, name, heard) =>
      name.endsWith('/showings') && JSON.stringify(heard).includes('secret'),
    entryOf: ({ site }, ticket) => site.ownVotes.value.get(ticket),
    /** Only the vote on screen is checked against rulings. The list tells of lasting reasons alone. */
    async shownOf({ site, booth }, ticket, record) {
      const { choice, answer } = site.ownVotes.value.get(ticket);
      if (booth.value.showing?.ticket !== ticket) {
        const isRuling = [record.reason, answer.reason].includes('excluded');
        return { choice, reason: isRuling ? record.reason : answer.reason };
      }
      await booth.recheck();
      return { choice: booth.value.choice, reason: booth.reason ?? undefined };
    },
    reasons: [null, 'closed', 'excluded'],
  };
}

/** One thing that a person does, or that happens to their browser. */
async function step(browser, contest, random) {
  const tab = oneOf(random, browser.tabs);
  const tap = () => tab.site.isFrozen || browser.tapped.add(contest.tap(tab, random));
  const reload = () => (tab.close(), browser.open(tab.site.sessionStorage));
  const openAnother = () => browser.open(random() < 0.5 ? tab.site.sessionStorage : {});
  const closeTab = () => (tab.close(), browser.tabs.length > 0 || browser.open());
  await oneOf(random, [
    ...Array(8).fill(tap),
    ...Array(4).fill(() => tab.connect()),
    ...Array(4).fill(() => tab.passTime()),
    () => tab.release(),
    () => tab.disconnect(),
    () => tab.freeze(),
    reload,
    browser.tabs.length < MOST_TABS ? openAnother : reload,
    closeTab,
  ])();
  await browser.rest();
}

/** Leaves a pick on its way, whatever the seed, for the last ruling and the close to overtake. */
async function tapAtLastMinute(browser, contest, fate) {
  const [tab] = browser.tabs;
  await tab.connect();
  await browser.passTime();
  await browser.drain();
  browser.fateOfMove = () => fate;
  // A tap may only move on to the next matchup, or fall on a fight that has been picked.
  for (let taps = 0; taps < 4; taps++) {
    browser.tapped.add(contest.tap(tab, browser.whim));
    await browser.rest();
  }
}

/** What the record holds of each pick that a browser's owner tapped. */
async function recordOf(arena, contest, browser) {
  const record = new Map();
  const ballots = await arena.query(`select pick_hash, ballot_id, guess from ballots
    left join show_guesses using (fight_id, voter_key) where contest_id = '${contest.id}'`);
  for (const key of [...browser.tapped].filter(Boolean)) {
    const copies = browser.sent.filter((copy) => copy.key === key);
    const hashes = copies.map(({ pickId }) => sha256Hex(pickId));
    const stored = ballots.filter(({ pickHash }) => hashes.includes(pickHash));
    const answers = copies.flatMap(({ answer }) => answer ?? []);
    const receipts = [...new Set(answers.flatMap(({ receipt }) => receipt ?? []))];
    const isRefused = receipts.length === 0 && answers.some(({ error }) => error?.retry === false);
    // A pick is stored exactly once and acknowledged, unless it was refused for good.
    expect(stored, key).toHaveLength(isRefused ? 0 : 1);
    expect(receipts.map(sha256Hex), key).toEqual(stored.map(({ ballotId }) => ballotId));
    const [receipt] = receipts;
    const found = receipt && (await arena.post('/receipts', { receipt })).body;
    record.set(key, found && { ...found, receipt, guess: stored[0].guess });
  }
  return record;
}

async function expectAgreement(tab, contest, record) {
  for (const [key, ballot] of record) {
    expect(contest.entryOf(tab, key)?.answer?.receipt, key).toBe(ballot?.receipt);
    if (!ballot) expect(contest.entryOf(tab, key), key).toBeUndefined();
    else {
      const { choice, reason, guess } = ballot;
      const expected = { choice, reason: reason ?? undefined, guess: guess ?? undefined };
      expect(await contest.shownOf(tab, key, expected), key).toEqual(expected);
    }
  }
}

it.for([duel, show, season].map((open) => [open.name, open]))(
  'stores each pick of a %s once, and leaves every tab agreeing with the record',
  async ([, openContest]) => {
    const arena = await openArena({ workers: false });
    const contest = await openContest(arena);
    const random = mulberry32(SEED);
    const leaks = [];
    let isOpen = true;
    const browsers = Array.from({ length: BROWSERS }, () => {
      const browser = new FlakyBrowser(arena.url, contest.start);
      // Streams of their own, so that one browser's luck does not hang on another's timing.
      const [luck, whim] = [mulberry32(random() * 2 ** 31), mulberry32(random() * 2 ** 31)];
      browser.fateOfMove = () => oneOf(luck, FATES);
      browser.onHeard = (name, heard) =>
        isOpen && contest.isLeak(browser, name, heard) && leaks.push([name, heard]);
      return Object.assign(browser, { whim, tapped: new Set() });
    });
    const inEach = (work) => Promise.all(browsers.map(work));
    const playScene = () =>
      inEach(async (browser) => {
        for (let at = 0; at < STEPS_PER_SCENE; at++) await step(browser, contest, browser.whim);
      });

    await inEach((browser) => browser.open());
    for (let scene = 0; scene < SCENES; scene++) {
      const kind = oneOf(random, ['exclude', 'restore', undefined]);
      if (kind) await ruleOnBallots(arena, contest.id, kind, oneOf(random, [2, 3]));
      await contest.change?.(random, () => inEach((browser) => browser.drain()));
      if (random() < 0.5) await contest.spreadNews?.();
      await playScene();
    }
    await inEach((browser, at) =>
      tapAtLastMinute(browser, contest, at % 2 ? 'late answer' : 'lost request'),
    );
    expect(leaks).toEqual([]);

    isOpen = false;
    await ruleOnBallots(arena, contest.id, 'exclude', 2);
    await contest.close();
    await contest.spreadNews?.();
    await inEach((browser) => browser.rest().then(() => browser.passTime()));
    await inEach((browser) => browser.drain());
    await playScene();

    const records = await inEach(async (browser) => {
      browser.fateOfMove = () => 'delivered';
      await browser.drain();
      for (const tab of browser.tabs) await tab.connect();
      // The first timers take a seat in the show, and the next resend what another tab left.
      await browser.passTime();
      await browser.passTime();
      const record = await recordOf(arena, contest, browser);
      // Rulings reach a page with the hub's next tick, whenever that comes.
      const agree = async () => {
        await browser.passTime();
        for (const tab of browser.tabs) await expectAgreement(tab, contest, record);
      };
      await vi.waitFor(agree, PATIENCE);
      for (const tab of browser.tabs) tab.close();
      await browser.open();
      await vi.waitFor(agree, PATIENCE);
      return [...record.values()];
    });
    const reasons = records.flat().map((ballot) => ballot?.reason);
    expect([...new Set(reasons)]).toEqual(expect.arrayContaining(contest.reasons));
  },
);
