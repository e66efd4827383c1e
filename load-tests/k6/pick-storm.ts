// Everyone picks the first live fight in the same instant, then each of the others.
import { joinLiveEdition } from './arena.ts';
import { optionsFor } from './plan.ts';
import { eachViewer, until } from './viewer.ts';

export const options = optionsFor(0, ['pick_wait']);
export const setup = joinLiveEdition;

export default function (plan) {
  return eachViewer(plan, 0, async (viewer) => {
    await until(plan.startAt);
    for (const fightId of plan.fightIds) await viewer.pick(fightId);
  });
}
