import { nameKey } from '../../shared/platform/names.ts';
import { plainLine } from '../../shared/platform/text.ts';
import { PICKS_TO_SETTLE } from '../../shared/ratings/fights.ts';
import type { Method } from '../../shared/ratings/methods.ts';
import type { RatedFile } from '../ratings/rate-file.ts';
import { leftOutOf } from '../ratings/report/wording.ts';

const MAX_WARNINGS = 10;

/** Warnings about a file that could be read. CSV output cannot say what was left out, so they do. */
export function warningsOf(method: Method, file: RatedFile<unknown>, isCsv = false): string[] {
  if (file.ballots === 0) return ['The file has no counted ballots.'];
  const warnings: string[] = [];
  if (method === 'fights' && file.standings.length === 0) {
    warnings.push(`No fight has settled: that takes ${PICKS_TO_SETTLE} picks, split unequally.`);
  }
  const spellings = new Map<string, string>();
  for (const name of file.competitors) {
    const likeness = nameKey(name);
    const twin = spellings.get(likeness);
    if (twin === undefined) spellings.set(likeness, name);
    else {
      const pair = [twin, name].map((text) => plainLine(JSON.stringify(text))).join(' and ');
      warnings.push(`${pair} differ only in case or spacing, and are rated separately.`);
    }
  }
  return [
    ...file.faults.map((fault) => `Skipped ${fault}`),
    ...(isCsv ? leftOutOf(file.leftOut) : []),
    ...warnings.slice(0, MAX_WARNINGS),
  ];
}
