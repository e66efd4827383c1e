import { decide } from '../dialogs.ts';
import { admin, smallButton } from '../forms.ts';

const STEPS = {
  Open: 'Voting starts at once, and nothing in the season can change after that.',
  Close: 'Voting ends for good, and the results and the originals are published with their names.',
  Delete:
    'The draft goes for good, with any outputs that were generated for it. Its id can be used again.',
};
export type Step = keyof typeof STEPS;

/** A button that asks first, takes the step, and then calls `done`. */
export function stepButton(
  step: Step,
  { id, title }: { id: string; title: string },
  done: () => unknown,
) {
  return smallButton(step, () =>
    decide({
      title: `${step} ${title}`,
      explanation: STEPS[step],
      confirm: `${step} the ${step === 'Delete' ? 'draft' : 'season'}`,
      act: async () => {
        await admin(`/seasons/${id}/${step.toLowerCase()}`, {});
        await done();
      },
    }),
  );
}
