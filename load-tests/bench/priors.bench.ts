// How often the daily leaderboard's bars and ranges of ranks hold the truth, in simulated arenas.
import { heldInDuels } from '../../test/ratings/simulation.ts';
import { percent, printTable, verdict } from './report.ts';

const ARENAS = [
  { models: 6, fights: 30 },
  { models: 12, fights: 30 },
  { models: 12, fights: 90 },
  { models: 12, fights: 1000 },
  { models: 30, fights: 1000 },
  { models: 2, fights: 10 },
  { models: 6, fights: 30, picks: 10 },
  { models: 12, fights: 90, spread: 50 },
  { models: 12, fights: 90, spread: 300 },
];

export default function ({ quick }) {
  const runs = quick ? 3 : 400;
  console.log(`${runs} arenas a row.\n`);
  printTable(
    ARENAS.map(({ models, fights, picks = 100, spread = 150 }) => {
      const [light, full] = ['light', 'full'].map((prior) =>
        heldInDuels({ models, fights, picks, spread }, runs, { prior, seed: 1 }),
      );
      const { intervals, ranks } = light;
      return {
        Models: models,
        Fights: fights,
        Picks: picks,
        Spread: spread,
        'Bar held, 92 to 98%': `${percent(intervals)}: ${verdict(intervals >= 0.92 && intervals <= 0.98)}`,
        'Mean error': Math.round(light.error),
        'Ranks held, at least 90%': `${percent(ranks)}: ${verdict(ranks >= 0.9)}`,
        'Places in a range': light.places,
        'Bar held, full': percent(full.intervals),
        'Mean error, full': Math.round(full.error),
      };
    }),
  );
}
