// A crowd stays for long, picks at scattered moments, and must never be cut off.
import { joinLiveEdition } from './arena.ts';
import { optionsFor, soakMs } from './plan.ts';
import { eachViewer, until } from './viewer.ts';

const SOAK_MS = soakMs();

export const options = optionsFor(SOAK_MS, ['snapshot_wait', 'pick_wait']);
export const setup = joinLiveEdition;

export default function (plan) {
  const { startAt, fightIds } = plan;
  return eachViewer(plan, SOAK_MS, async (viewer) => {
    const receipts = [];
    for (const [at, fightId] of fightIds.entries()) {
      await until(startAt + (SOAK_MS * (at + Math.random())) / fightIds.length);
      receipts.push((await viewer.pick(fightId)).receipt);
    }
    await until(startAt + SOAK_MS);
    const { results } = await viewer.ask('resume', { receipts });
    if (results.length !== receipts.length) throw new Error('lost a pick');
  });
}
