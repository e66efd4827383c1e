// Three parts. LEAGUE_BENCH=speed, pool or duels runs one alone.
import { measureDuels } from '../league/duels.ts';
import { measurePool } from '../league/pool.ts';
import { measureSpeed } from '../league/speed.ts';

const PARTS = { speed: measureSpeed, pool: measurePool, duels: measureDuels };

export default async function league(options) {
  for (const [name, measure] of Object.entries(PARTS)) {
    if ((process.env.LEAGUE_BENCH ?? name) === name) await measure(options);
  }
}
