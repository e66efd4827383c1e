// How the site and the command line both put a league's figures.
import type { ModelRow, Ranked } from './boards.ts';
import type { ProgramStanding } from './pool.ts';
import type { Outcome } from './records.ts';
import { CHECKS, type Check } from './rows.ts';
import { SETTING_NAMES, SETTINGS, type NamedSetting } from './settings.ts';

export const NONE = '–';

export const OUTCOME_NAMES: Record<Outcome, string> = {
  'first-pass': 'First pass',
  repaired: 'Repaired',
  failed: 'Failed',
  'too-slow': 'Too slow',
  infrastructure: 'Infrastructure fault',
};

export const formatScore = (score: number | null) => score?.toFixed(1) ?? NONE;

/** Only none shows as 0%, and only all as 100%. */
export function formatShare(share: number | null): string {
  if (share === null) return NONE;
  if (share > 0 && share < 0.01) return '<1%';
  return share > 0.99 && share < 1 ? '>99%' : `${Math.round(100 * share)}%`;
}

export const settingLabel = ({ setting, effort }: NamedSetting) =>
  SETTING_NAMES[setting] + (effort === null ? '' : ` (${effort})`);

export const needs = (missing: Check[]) =>
  missing.length > 0 ? `Needs ${missing.map((check) => CHECKS[check]).join(', and ')}` : '';

export const partialLabel = ({ rank, scored }: Ranked<ModelRow>) =>
  rank === null ? `Partial ${scored}/${SETTINGS.length}` : '';

/** Where a program stands against its target of today, whatever badge it holds. */
export function checkpointLabel({ checkpoint }: ProgramStanding): string {
  const { state, played, drawn } = checkpoint;
  return {
    reached: 'At its checkpoint',
    playing: `${played} of ${drawn} drawn opponents played`,
    blocked: 'Blocked by a pairing with no result',
    'no-opponents': 'No other model to play yet',
  }[state];
}
