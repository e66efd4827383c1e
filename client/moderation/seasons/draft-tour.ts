// The way through a draft's preview: prompt by prompt, and two outputs at a time.
import type { z } from 'zod';
import type { Side } from '../../../shared/ballots/choices.ts';
import { missingSlots, slotOf } from '../../../shared/seasons/plan.ts';
import type { OutputView, seasonContentsSchema } from '../../../shared/seasons/protocol.ts';
import { remarksOn } from '../../seasons/output-notes.ts';

export type Contents = z.infer<typeof seasonContentsSchema>;

/** A prompt's place in the plan, and the competitor on each side, if it has enough outputs. */
export type Stop = { at: number } & Partial<Record<Side, string>>;

const isShown = (output: OutputView | undefined) => output && !output.failure && !output.takenDown;

export class DraftTour {
  readonly prompts;
  readonly missing;
  readonly failures;
  private readonly outputs;

  constructor(readonly contents: Contents) {
    const { plan, outputs } = contents;
    this.prompts = plan.promptSet.prompts;
    this.outputs = new Map(outputs.map((output) => [slotOf(output), output]));
    this.missing = missingSlots(plan, outputs).length;
    this.failures = this.prompts
      .flatMap((_, at) => this.absentFrom(at))
      .filter(({ isMissing }) => !isMissing);
  }

  nameOf(competitor: string): string {
    return this.contents.plan.competitors.find(({ id }) => id === competitor)?.name ?? competitor;
  }

  private entriesOf(at: number) {
    const promptId = this.prompts[at]?.id ?? '';
    return this.contents.plan.competitors.map(({ id, name }) => {
      return { id, name, output: this.outputs.get(slotOf({ competitor: id, promptId })) };
    });
  }

  /** The competitors whose output of a prompt voters will get. */
  shownOn(at: number): string[] {
    return this.entriesOf(at).flatMap(({ id, output }) => (isShown(output) ? id : []));
  }

  /** The others, each with the reason. */
  absentFrom(at: number) {
    return this.entriesOf(at)
      .filter(({ output }) => !isShown(output))
      .map(({ name, output }) => {
        const cause = output ? remarksOn(output) : 'No output yet.';
        return { at, name, cause, isMissing: !output };
      });
  }

  /** Keeps the competitors of the stop `before`, where they have an output. */
  stopAt(at: number, before?: Stop): Stop {
    const shown = this.shownOn(at);
    const kept = (side: Side) => shown.find((id) => id === before?.[side]);
    const a = kept('a') ?? shown.find((id) => id !== kept('b')) ?? kept('b');
    return { at, a, b: [kept('b'), ...shown].find((id) => id && id !== a) };
  }

  /** Choosing the other side's competitor swaps the two. */
  withModel(stop: Stop, side: Side, competitor: string): Stop {
    const isSwap = competitor !== stop[side] && [stop.a, stop.b].includes(competitor);
    return isSwap ? { ...stop, a: stop.b, b: stop.a } : { ...stop, [side]: competitor };
  }

  /** The fewest pairs that show every output of a prompt. An odd one out meets the first. */
  private pairsOf(at: number): Stop[] {
    const shown = this.shownOn(at);
    if (shown.length < 2) return [{ at, a: shown[0] }];
    return shown.flatMap((a, place) =>
      place % 2 ? [] : { at, a, b: shown[place + 1] ?? shown[0] },
    );
  }

  /** The next pair or the one before, going on to another prompt. Undefined at either end. */
  step({ at, a = '' }: Stop, by: 1 | -1): Stop | undefined {
    const place = Math.floor(Math.max(0, this.shownOn(at).indexOf(a)) / 2);
    const beyond = this.prompts[at + by] && this.pairsOf(at + by).at(by > 0 ? 0 : -1);
    return this.pairsOf(at)[place + by] ?? beyond;
  }
}
