import { readFileSync } from 'node:fs';
import { STARTER_PLAYER } from '../../../shared/league/instructions.ts';
import type { Setting } from '../../../shared/league/settings.ts';
import { packagePath } from '../../platform/package-path.ts';

/** The sample's games, each with the script that teaches it to the greedy and searching players. */
const KNOWLEDGE: Record<string, string> = {
  chess: 'chess',
  'connect-four': 'in-a-row',
  reversi: 'reversi',
  hex: 'hex',
  gomoku: 'in-a-row',
  breakthrough: 'breakthrough',
  'dots-and-boxes': 'dots-and-boxes',
  kalah: 'kalah',
};
export const SAMPLE_GAMES = Object.keys(KNOWLEDGE);

interface Style {
  strategy: 'random' | 'greedy' | 'search' | 'copycat';
  /** The share of its moves that it thinks about. The rest are random. */
  care?: number;
  /** How much a search may spend on looking past two moves. */
  effort?: number;
}

const CAST: [Setting, label: string | null, Style][] = [
  ['intensive', 'deepest', { strategy: 'search', effort: 5 }],
  ['balanced', 'deeper', { strategy: 'search', effort: 1 }],
  ['baseline', 'two moves', { strategy: 'search' }],
  ['intensive', 'always', { strategy: 'greedy' }],
  ['balanced', '4 moves in 5', { strategy: 'greedy', care: 0.8 }],
  ['baseline', '3 moves in 5', { strategy: 'greedy', care: 0.6 }],
  ['baseline', null, { strategy: 'random' }],
  ['baseline', null, { strategy: 'copycat' }],
];

const script = (name: string) =>
  readFileSync(packagePath('server/league/sample/players', `${name}.js`), 'utf8');

export function sourceOf(game: string, { strategy, care = 1, effort = 0 }: Style): string {
  if (strategy === 'random') return STARTER_PLAYER;
  if (strategy === 'copycat') return script(strategy);
  const level = `const level = { care: ${care}, effort: ${effort} };\n`;
  return [level, script(strategy), script(`games/${KNOWLEDGE[game]}`)].join('\n');
}

export function castOf(game: string) {
  return CAST.map(([setting, effort, style]) => ({
    id: `${game}-${style.strategy}-${setting}`,
    model: `sample/${style.strategy}`,
    setting,
    effort,
    source: sourceOf(game, style),
  }));
}
