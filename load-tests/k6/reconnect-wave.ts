// Everyone has picked and loses the connection at once, then returns with a receipt.
import { Trend } from 'k6/metrics';
import { joinLiveEdition } from './arena.ts';
import { optionsFor, RAMP_MS } from './plan.ts';
import { eachViewer, until } from './viewer.ts';

const recoveryWait = new Trend('recovery_wait', true);

export const options = optionsFor(RAMP_MS, ['recovery_wait']);
export const setup = joinLiveEdition;

export default function (plan) {
  return eachViewer(plan, RAMP_MS, async (viewer) => {
    const { receipt, fightId } = await viewer.pick(plan.fightIds[0]);
    await until(plan.startAt);
    viewer.leave();

    await until(Date.now() + Math.random() * RAMP_MS);
    const start = Date.now();
    await viewer.connect();
    const { results } = await viewer.ask('resume', { receipts: [receipt] });
    recoveryWait.add(Date.now() - start);
    if (results[0]?.fightId !== fightId || !results[0].counted) throw new Error('lost its pick');
  });
}
