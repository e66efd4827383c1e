import { describe, expect, it } from 'vitest';
import { nameMasker, shownCaption } from '../../../shared/outputs/masking.ts';
import { drawCard } from '../../../shared/fights/draw.ts';
import { dueDay, turningPoints, whatIsNext } from '../../../shared/duels/editions/outlook.ts';
import { mayGoLive, WEEKDAYS } from '../../../shared/duels/editions/schedule.ts';
import { mulberry32 } from '../../../shared/platform/random.ts';
import { MINUTE } from '../../../shared/platform/time.ts';

const agendaAt = (now, timetable) => ({
  now,
  timetable: { weekdays: WEEKDAYS, ...timetable },
  plans: new Map(),
  editions: [],
  hasModels: true,
  setUpAt: 0,
});
const nextReveal = (now, timetable) => whatIsNext(agendaAt(now, timetable)).reveal.at;
const dueCardDay = (now, timetable) => dueDay(agendaAt(now, timetable))?.day;

describe('the timetable', () => {
  const newYork = { timeZone: 'America/New_York', cardTime: '12:00', revealTime: '18:00' };

  it('names every instant at which a sleeping loop has something to do', () => {
    const start = Date.parse('2031-03-08T12:00:00Z');
    const revealAt = start + 600 * MINUTE;
    const readiness = { revealAt, firstReadyAt: revealAt + 30 * MINUTE, stillBuilding: true };
    const late = { ...readiness, status: 'scheduled', origin: 'import', day: null, held: false };
    const agenda = (now) => ({ ...agendaAt(now, newYork), editions: [late] });
    const stateAt = (now) =>
      JSON.stringify([whatIsNext(agenda(now)), dueDay(agenda(now)), mayGoLive(late, now)]);
    const instants = Array.from({ length: 200 }, (_, at) => start + at * 15 * MINUTE);
    const changes = instants.filter((now) => stateAt(now - 1) !== stateAt(now));
    expect(changes.length).toBeGreaterThan(4);
    for (const now of changes) expect(turningPoints(agenda(now - 1))).toContain(now);
  });

  it.each([
    ['into summer time', '2031-03-08T23:00:00Z', '18:00', '2031-03-09T22:00:00.000Z'],
    ['out of summer time', '2031-11-01T22:00:00Z', '18:00', '2031-11-02T23:00:00.000Z'],
    ['at a skipped time', '2031-03-09T00:00:00Z', '02:30', '2031-03-09T07:30:00.000Z'],
    ['at a repeated time', '2031-11-02T00:00:00Z', '01:30', '2031-11-02T05:30:00.000Z'],
    ['only once at a repeated time', '2031-11-02T05:30:00Z', '01:30', '2031-11-03T06:30:00.000Z'],
  ])('reveals %s', (_name, now, revealTime, wanted) => {
    expect(new Date(nextReveal(Date.parse(now), { ...newYork, revealTime })).toISOString()).toBe(
      wanted,
    );
  });

  it("wants today's card from its hour until midnight, and never an earlier day's", () => {
    const due = (time) => dueCardDay(Date.parse(`2031-01-10T${time}-05:00`), newYork);
    expect(['00:01', '11:59', '12:00', '23:59'].map(due)).toEqual([
      undefined,
      undefined,
      '2031-01-10',
      '2031-01-10',
    ]);
  });

  it('makes the card the evening before a morning reveal', () => {
    const overnight = { timeZone: 'UTC', cardTime: '22:00', revealTime: '08:00' };
    const due = (time) => dueCardDay(Date.parse(`2031-01-10T${time}Z`), overnight);
    expect(['02:00', '22:00'].map(due)).toEqual(['2031-01-10', '2031-01-11']);
  });

  it("goes by the reveal's weekday in the arena's zone, even for a card made the day before", () => {
    const mondays = {
      timeZone: 'Pacific/Auckland',
      cardTime: '22:00',
      revealTime: '08:00',
      weekdays: ['mon'],
    };
    const { card, reveal } = whatIsNext(agendaAt(Date.parse('2031-01-08T00:00Z'), mondays));
    expect([card.cardAt, reveal.at]).toEqual(
      ['2031-01-12T22:00+13:00', '2031-01-13T08:00+13:00'].map(Date.parse),
    );
  });

  it.each([
    ['while held', { firstReadyAt: 0, held: true }, 500, false],
    ['early', { firstReadyAt: 0 }, 99, false],
    ['on time, with one fight ready', { firstReadyAt: 0 }, 100, true],
    ['with nothing ready', { firstReadyAt: null }, 500, false],
    ['late, while others still build', { firstReadyAt: 200 }, 300, false],
    ['late, with all done', { firstReadyAt: 200, stillBuilding: false }, 300, true],
    ['late, after the grace', { firstReadyAt: 200 }, 200 + 15 * MINUTE, true],
  ])('going live %s', (_name, state, now, allowed) => {
    expect(mayGoLive({ revealAt: 100, stillBuilding: true, ...state }, now)).toBe(allowed);
  });
});

it('draws two different models, by 1 / (1 + fights), on random sides', () => {
  const random = mulberry32(7);
  const roster = [0, 1, 3].map((fights) => ({ id: `has-${fights}`, fights }));
  const draws = Array.from({ length: 6000 }, () => drawCard(['prompt'], roster, random)[0].models);
  const share = (matches) => draws.filter(matches).length / draws.length;
  expect(share(({ a, b }) => a === b)).toBe(0);
  // Weights 4:2:1, so the veteran sits out 4/7 × 2/3 + 2/7 × 4/5 of the time.
  expect(share(({ a, b }) => a !== 'has-3' && b !== 'has-3')).toBeCloseTo(0.6095, 1);
  expect(share(({ a }) => a === 'has-0')).toBeCloseTo(
    share(({ b }) => b === 'has-0'),
    1,
  );
});

describe('captions', () => {
  const maskNames = nameMasker([
    'acme-labs/zorblat-4.5-mini',
    'Acme: Zorblat 4.5 Mini',
    'x/o9',
    '(a+)+',
  ]);
  const mask = (caption) => shownCaption(maskNames(caption), { hidden: false });

  it.each([
    ['Built by acme-labs/zorblat-4.5-mini!', 'Built by •••!'],
    ['ZORBLAT 4.5 was here', '••• was here'],
    ['Ｚｏｒｂｌａｔ, Zor\u200bblat', '•••, •••'],
    ['私はZorblatです', '私は•••です'],
    ['#zorblat45minirocks', '#•••rocks'],
    ['I am o9, not GPT-4o or Claude', 'I am •••, not ••• or •••'],
    ['Qwen (通义千问)', '••• (•••)'],
    ['Qwen通義千問Max', '•••Max'],
    ['由深度求索3.1建造的塔', '由•••建造的塔'],
    [
      'クロードの塔, 제미나이가 만든 탑, построено Клодом',
      '•••の塔, •••가 만든 탑, построено •••ом',
    ],
    ['一座红色的塔', '一座红色的塔'],
    ['Mini metal towers, 45 of them', 'Mini metal towers, 45 of them'],
    ['Two\nlines\u0000', 'Two lines'],
  ])('%j becomes %j', (caption, shown) => expect(mask(caption)).toBe(shown));

  it('masks before it shortens, so that no half of a name is left', () => {
    expect(mask(`${'z'.repeat(113)} Zorblat and much more`)).toMatch(/z ••• a…$/);
  });
});
