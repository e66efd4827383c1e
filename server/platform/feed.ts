import { isDeepStrictEqual } from 'node:util';
import { Loop, type Alarm, type LoopOptions } from './loop.ts';
import type { Platform } from './platform.ts';

/** Before the loop has made a pass, it is awake anyway. */
const UNHEARD: Alarm = { at: () => undefined, stayAwake: () => undefined };

type Load<Value> = (alarm: Alarm) => Promise<Value>;

/**
 * The latest value of something in the database, held so that viewers never cost a query. It is
 * loaded again after any write, and a value that depends on the time must set its alarm.
 */
export class Feed<Value> {
  private readonly listeners: ((value: Value, earlier: Value) => void)[] = [];
  private readonly loop: Loop;

  static async open<Value>(platform: Platform, options: LoopOptions, load: Load<Value>) {
    return new Feed(platform, options, load, await load(UNHEARD));
  }

  private constructor(
    platform: Platform,
    options: LoopOptions,
    load: Load<Value>,
    public value: Value,
  ) {
    this.loop = new Loop(platform, { ...options, sleeps: true }, async (alarm) => {
      const [earlier, latest] = [this.value, await load(alarm)];
      if (isDeepStrictEqual(latest, earlier)) return;
      this.value = latest;
      for (const listener of this.listeners) listener(latest, earlier);
    });
  }

  onChange(listener: (value: Value, earlier: Value) => void): void {
    this.listeners.push(listener);
  }

  /** Returns a function that says whether the value is still what it is now. */
  stillHolds(): () => boolean {
    const { value } = this;
    return () => this.value === value;
  }

  refresh(): Promise<void> {
    return this.loop.run();
  }

  /** Gives a change's answer only once the value shows that change. */
  async after<Answer>(change: Promise<Answer>): Promise<Answer> {
    const answer = await change;
    await this.refresh();
    return answer;
  }
}
