// When the next card and the next reveal are. Every screen, command and feed asks here, and so
// does the scheduler, so that nothing counts down to what will not happen.
import { addDays, dayOf, instantOf } from '../../platform/days.ts';
import type { ComingDay, EditionProgress } from './admin-protocol.ts';
import {
  cardFor,
  LATE_GRACE_MS,
  revealOn,
  weekdayOf,
  type Readiness,
  type Timetable,
} from './schedule.ts';

/** What an operator has decided about one day, before it has a card. */
export interface DayPlan {
  skipped: boolean;
  held: boolean;
  revealAt: number | null;
}

export const UNPLANNED: DayPlan = { skipped: false, held: false, revealAt: null };

export interface KnownEdition
  extends Pick<EditionProgress, 'id' | 'origin' | 'status' | 'day'>, Readiness {
  liveAt: Date | null;
  moved: boolean;
}

export const isRehearsal = ({ origin, day }: Pick<KnownEdition, 'origin' | 'day'>) =>
  origin === 'card' && day === null;

export interface Agenda<Edition extends KnownEdition = KnownEdition> {
  now: number;
  timetable: Timetable;
  plans: ReadonlyMap<string, DayPlan>;
  /** The live edition, those that wait, and every card since yesterday's. The soonest is first. */
  editions: Edition[];
  /** With fewer than two models no card is made, so the timetable promises none. */
  hasModels: boolean;
  /** When the arena last got its second model, or another timetable. No earlier reveal is owed. */
  setUpAt: number;
}

export interface Day extends Omit<ComingDay, 'revealAt'> {
  cardAt: number;
  revealAt: number;
}

/** A day as the timetable and the operator's plan have it, whatever card it has. */
export function plannedDay({ timetable, plans }: Agenda, day: string): Day {
  const plan = plans.get(day) ?? UNPLANNED;
  const usual = revealOn(day, timetable);
  const revealAt = plan.revealAt ?? usual;
  const moved = plan.revealAt !== null;
  const hasReveal = moved || timetable.weekdays.includes(weekdayOf(day));
  return {
    day,
    state: plan.skipped ? 'skipped' : hasReveal ? 'open' : 'free',
    // An earlier reveal takes its card along, so that the models have as long as ever.
    cardAt: cardFor(day, timetable) - Math.max(0, usual - revealAt),
    revealAt,
    held: plan.held,
    moved,
  };
}

export function dayIn(agenda: Agenda, day: string): Day {
  const planned = plannedDay(agenda, day);
  const cards = agenda.editions.filter((edition) => edition.day === day);
  const card = cards.find(({ status }) => status !== 'abandoned');
  if (!card) {
    if (planned.state !== 'open') return planned;
    if (cards.length > 0) return { ...planned, state: 'failed' };
    return planned.revealAt <= agenda.setUpAt ? { ...planned, state: 'passed' } : planned;
  }
  if (card.liveAt) return { ...planned, state: 'revealed', revealAt: card.liveAt.getTime() };
  const { revealAt, held, moved } = card;
  return { ...planned, state: 'waiting', revealAt, held, moved };
}

export const todayIn = ({ now, timetable }: Agenda) => dayOf(now, timetable.timeZone);

/** The first day, from today or from `from`, that fits. One weekday always has a reveal. */
function firstDay(agenda: Agenda, fits: (day: Day) => boolean, from = todayIn(agenda)): Day {
  for (let day = from; ; day = addDays(day, 1)) {
    const found = dayIn(agenda, day);
    if (fits(found)) return found;
  }
}

export const isOff = ({ state }: Day) => state === 'free' || state === 'skipped';

/** Today and tomorrow, without today once its reveal has passed and tomorrow's card is due. */
function daysAtHand(agenda: Agenda): Day[] {
  const today = dayIn(agenda, todayIn(agenda));
  const tomorrow = dayIn(agenda, addDays(today.day, 1));
  const isPassed = Math.max(today.revealAt, tomorrow.cardAt) <= agenda.now && !isOff(tomorrow);
  return isPassed ? [tomorrow] : [today, tomorrow];
}

/** The day whose card should be made now. Never a day gone by. */
export const dueDay = (agenda: Agenda) =>
  daysAtHand(agenda).find(({ state, cardAt }) => state === 'open' && cardAt <= agenda.now);

/** The day that an operator means by "today's card": the first at hand, or later, with a reveal. */
export const dayToRun = (agenda: Agenda) =>
  firstDay(agenda, (day) => !isOff(day), daysAtHand(agenda)[0]?.day).day;

/** The editions that the public waits for. A rehearsal joins them once it is ready and let go. */
function awaited<Edition extends KnownEdition>({ editions }: Agenda<Edition>): Edition[] {
  return editions.filter(
    (edition) =>
      edition.status === 'scheduled' &&
      !(isRehearsal(edition) && (edition.held || edition.firstReadyAt === null)),
  );
}

export interface Reveal<Edition = KnownEdition> {
  at: number;
  held: boolean;
  /** Undefined until its card is made. */
  edition?: Edition;
}

const revealOf = <Edition extends KnownEdition>(edition: Edition): Reveal<Edition> => ({
  at: edition.revealAt,
  held: edition.held,
  edition,
});

/** The first reveal of the timetable after an instant, of those that have no card yet. */
export function openDayAfter(agenda: Agenda, instant: number): Day {
  const from = dayOf(instant, agenda.timetable.timeZone);
  return firstDay(agenda, ({ state, revealAt }) => state === 'open' && revealAt > instant, from);
}

/** A reveal that was planned since the live edition's own has not come. */
function missedReveal(agenda: Agenda): boolean {
  const live = agenda.editions.find(({ status }) => status === 'live');
  if (!live?.liveAt || live.origin === 'import') return false;
  const since = live.liveAt.getTime();
  return [-1, 0].some((days) => {
    const { state, held, revealAt } = dayIn(agenda, addDays(todayIn(agenda), days));
    const isOwed = (state === 'open' || state === 'failed') && !held;
    return isOwed && since < revealAt && revealAt <= agenda.now;
  });
}

export function whatIsNext<Edition extends KnownEdition>(agenda: Agenda<Edition>) {
  const { now, hasModels } = agenda;
  const waiting = awaited(agenda);
  const open = openDayAfter(agenda, now);
  // An overdue edition with nothing ready, or one held past its time, gives way to one on its way.
  const edition =
    waiting.find(({ held, revealAt, firstReadyAt }) => revealAt > now || (firstReadyAt && !held)) ??
    waiting[0];
  const reveal: Reveal<Edition> =
    edition && !(hasModels && open.revealAt < edition.revealAt)
      ? revealOf(edition)
      : { at: open.revealAt, held: open.held };
  return {
    card:
      (hasModels ? dueDay(agenda) : undefined) ??
      firstDay(agenda, ({ state, cardAt }) => state === 'open' && cardAt > now),
    reveal,
    late: missedReveal(agenda) || waiting.some(({ held, revealAt }) => !held && revealAt <= now),
  };
}

/** The instants at which the clock alone can change what is due or next, in no order. */
export function turningPoints(agenda: Agenda): number[] {
  const days = [-1, 0, 1, 2].map((ahead) => plannedDay(agenda, addDays(todayIn(agenda), ahead)));
  const tomorrow = addDays(todayIn(agenda), 1);
  const midnight = instantOf(tomorrow, '00:00', agenda.timetable.timeZone);
  return [
    midnight,
    ...days.flatMap(({ cardAt, revealAt }) => [cardAt, revealAt]),
    ...agenda.editions.flatMap(({ revealAt, firstReadyAt }) =>
      firstReadyAt === null ? revealAt : [revealAt, firstReadyAt + LATE_GRACE_MS],
    ),
  ];
}

/** So many of the reveals that are still to come, the soonest first. */
export function comingReveals(agenda: Agenda, count: number): Reveal[] {
  const reveals = new Map<number, Reveal>();
  const waiting = awaited(agenda);
  const isRegular = agenda.hasModels || waiting.some(({ origin }) => origin === 'sample');
  for (let after = agenda.now; isRegular && reveals.size < count;) {
    const { revealAt, held } = openDayAfter(agenda, after);
    reveals.set((after = revealAt), { at: revealAt, held });
  }
  for (const edition of waiting) {
    if (edition.revealAt > agenda.now) reveals.set(edition.revealAt, revealOf(edition));
  }
  return [...reveals.values()].sort((one, other) => one.at - other.at).slice(0, count);
}
