import type { Holder, Memory } from './holder.ts';

/** One stretch of a page's code: its start, its response to an event, a timer's call, or a step. */
export interface Task extends Memory {
  repeat: () => void;
  /** The timers that it set, with how to clear each. */
  timers: [callback: unknown, clear: () => void][];
}

export interface Tasks {
  current: () => Task;
  /** Leaves the rest of the current event to its repeat. */
  interrupt: () => Task;
  repeat: (task: Task) => void;
  /** The answers that repeated code has yet to ask for. */
  known: Memory['answers'];
  /** Timers wait while a page is paused, as they do behind a browser's dialog. */
  pause: (isPaused: boolean) => void;
  /** Calls back soon, even while the page is paused. */
  afterPromises: (callback: () => void) => void;
}

/** Knows what started the code that is running, so that it can be run again. */
export function trackTasks({ kept, startOver }: Holder): Tasks {
  const REMEMBERED = 2000;
  const taskOf = (repeat: Task['repeat']): Task => ({
    repeat,
    answers: [],
    randoms: [],
    timers: [],
  });
  const start: Task = taskOf(() => startOver({ answers: start.answers, randoms: start.randoms }));
  const known = kept.memory?.answers ?? [];
  let randoms = kept.memory?.randoms ?? [];
  let oldTimers: Task['timers'] = [];
  let inTimer: Task | undefined;
  let inStep: Task | undefined;
  /** Code that goes on after an `await` is put down to the latest press. */
  let latestPress = start;

  /** A copy goes straight to the listeners that were interrupted, if that is known. */
  function resend(event: Event, target: EventTarget | null, listening = target): void {
    const copy = new (event.constructor as typeof Event)(event.type, event);
    Object.defineProperty(copy, 'target', { value: target });
    listening?.dispatchEvent(copy);
  }

  const eventTasks = new WeakMap<Event, Task>();
  function taskFor(event: Event): Task {
    const { target } = event;
    const task = eventTasks.get(event) ?? taskOf(() => resend(event, target));
    eventTasks.set(event, task);
    return task;
  }
  for (const type of ['pointerdown', 'click', 'keydown', 'change', 'submit']) {
    const note = (event: Event) => {
      latestPress = taskFor(event);
      // An answer that was never collected must not stand for the voter's next one.
      if (event.isTrusted && /down/.test(type)) known.length = randoms.length = 0;
    };
    addEventListener(type, note, true);
  }

  function currentEvent(): Event | undefined {
    const event = inTimer ? undefined : window.event;
    // A page that nobody has used yet loses nothing by starting over, which repeats it exactly.
    return latestPress !== start || event instanceof UIEvent ? event : undefined;
  }
  function current(): Task {
    const event = currentEvent();
    return inStep ?? inTimer ?? (event ? taskFor(event) : latestPress);
  }

  // A number to be guessed must be the same one when the guess arrives.
  const { random } = Math;
  Math.random = () => {
    const value = randoms.shift() ?? random();
    const drawn = current().randoms;
    if (drawn.length < REMEMBERED) drawn.push(value);
    return value;
  };

  function runTimer(call: () => void): void {
    inTimer = taskOf(() => runTimer(call));
    try {
      call();
    } finally {
      inTimer = undefined;
    }
  }

  /** A function that `steps.ts` rewrote. It yields each call that may ask a question. */
  type Steps = Generator<() => unknown, void>;
  let questions = 0;
  /** Carries on each function that waits for an answer: the one that asked, and then its callers. */
  const suspended: (() => void)[] = [];

  function runSteps(steps: Steps, next = steps.next()): void {
    while (!next.done) {
      const [step, outer, asked, { event }] = [next, inStep, questions, window];
      const listening = event?.currentTarget;
      const goOn = () => during(event, listening, () => runTimer(() => resume(steps, step)));
      if (current() !== start) inStep = taskOf(goOn);
      let handBack: () => typeof next;
      try {
        const outcome = step.value();
        handBack = () => steps.next(outcome);
      } catch (error) {
        handBack = () => steps.throw(error);
      }
      inStep = outer;
      if (questions > asked) return void suspended.push(() => runSteps(steps, handBack()));
      next = handBack();
    }
  }

  function resume(steps: Steps, step: IteratorResult<() => unknown, void>): void {
    const callers = suspended.splice(0).slice(1);
    runSteps(steps, step);
    for (const caller of callers) {
      if (suspended.length > 0) suspended.push(caller);
      else caller();
    }
  }

  /** Code that goes on after an answer may still ask which element was pressed. */
  function during(event: Event | undefined, listening: unknown, run: () => void): void {
    const own = Object.getOwnPropertyDescriptor(window, 'event') ?? {};
    if (event)
      Object.defineProperty(event, 'currentTarget', { value: listening, configurable: true });
    Reflect.set(window, 'event', event);
    try {
      run();
    } finally {
      Object.defineProperty(window, 'event', own);
    }
  }
  Object.assign(window, { __inSteps: runSteps, __outcome: (outcome: unknown) => outcome });

  let isPaused = false;
  const afterPromises = setTimeout.bind(window);
  const [timeouts, frames] = [new Map<number, () => void>(), new Map<number, () => void>()];
  const clocks = [
    ['setTimeout', 'clearTimeout', timeouts],
    ['setInterval', 'clearInterval', timeouts],
    ['requestAnimationFrame', 'cancelAnimationFrame', frames],
  ] as const;
  for (const [setter, clearer, waiting] of clocks) {
    const set = window[setter].bind(window) as (...given: unknown[]) => number;
    const clear = window[clearer].bind(window);
    const clearBoth = (id: number) => void (waiting.delete(id), clear(id));
    function setPausable(callback: unknown, ...rest: unknown[]): number {
      if (typeof callback !== 'function') return set(callback, ...rest);
      const id = set(
        (...given: unknown[]) => {
          const run = () => runTimer(() => void Reflect.apply(callback, window, given));
          if (isPaused) waiting.set(id, run);
          else run();
        },
        ...rest,
      );
      // A game that asks for its next frame twice would run at twice the speed.
      for (const [old, clearOld] of oldTimers) if (String(old) === String(callback)) clearOld();
      const { timers } = current();
      if (timers.length < REMEMBERED) timers.push([callback, () => clearBoth(id)]);
      return id;
    }
    Object.assign(window, { [setter]: setPausable, [clearer]: clearBoth });
  }

  return {
    current,
    known,
    afterPromises,
    interrupt() {
      if (inStep) return (questions++, inStep);
      const [task, event] = [current(), currentEvent()];
      if (!event) return task;
      const { target, currentTarget } = event;
      event.stopImmediatePropagation();
      // The copy will do what pressing this control does, unless the answer prevents it.
      if (currentTarget instanceof Element && currentTarget.matches('a, button, input'))
        event.preventDefault();
      return { ...task, repeat: () => resend(event, target, currentTarget ?? target) };
    },
    repeat(task) {
      known.splice(0, Infinity, ...task.answers);
      [randoms, oldTimers] = [[...task.randoms], task.timers];
      try {
        task.repeat();
      } finally {
        oldTimers = [];
      }
    },
    pause(paused) {
      isPaused = paused;
      for (const waiting of [timeouts, frames])
        for (const [id, run] of waiting) {
          if (isPaused) return;
          waiting.delete(id);
          try {
            run();
          } catch (error) {
            reportError(error);
          }
        }
    },
  };
}
