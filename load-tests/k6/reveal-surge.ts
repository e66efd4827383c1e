// A crowd gathers, fetches the sealed replays, gets the key in one instant, and picks.
import http from 'k6/http';
import { Trend } from 'k6/metrics';
import { newRun, scheduleEdition } from './arena.ts';
import { optionsFor, TARGET } from './plan.ts';
import { eachViewer, until } from './viewer.ts';

const LOBBY_MS = 4000;
const PICKING_MS = 2000;

const revealWait = new Trend('reveal_wait', true);

export const options = optionsFor(LOBBY_MS + PICKING_MS, ['reveal_wait', 'pick_wait']);

export function setup() {
  const plan = newRun();
  return { ...plan, editionId: scheduleEdition(plan.startAt + LOBBY_MS) };
}

export default function (plan) {
  return eachViewer(plan, LOBBY_MS + PICKING_MS, async (viewer, { next, serverTime }) => {
    if (next.id !== plan.editionId) throw new Error('came after the reveal: raise RAMP_SECONDS');
    // By the hub's clock, as a browser reckons it.
    const dueAt = Date.parse(next.revealAt) - serverTime + Date.now();
    const downloads = next.fights.map(async ({ replay }) => {
      const options = { responseType: 'none', tags: { name: 'replay' } };
      const { status } = await http.asyncRequest('GET', TARGET + replay, null, options);
      if (status !== 200) throw new Error(`got ${status} for a replay`);
    });
    const revealed = viewer.next('reveal').then(() => revealWait.add(Date.now() - dueAt));
    await Promise.all([revealed, ...downloads]);
    await until(Date.now() + Math.random() * PICKING_MS);
    await viewer.pick(next.fights[0].id);
  });
}
