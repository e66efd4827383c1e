import { stat, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Choice } from '../../shared/ballots/choices.ts';
import { Refusal } from '../../shared/platform/errors.ts';
import { plainLine } from '../../shared/platform/text.ts';
import { NoFiniteRatings } from '../../shared/ratings/connection.ts';
import type { Prior } from '../../shared/ratings/fights.ts';
import { CLUSTERINGS } from '../../shared/ratings/inference/ballot-tally.ts';
import type { Method } from '../../shared/ratings/methods.ts';
import { piecesOf } from '../platform/file-pieces.ts';
import { studyFile } from '../ratings/rate-file.ts';
import { withProgress } from './rate-progress.ts';
import { warningsOf } from './rate-warnings.ts';
import { aboutFile, plainly } from './system-faults.ts';

export interface RateFlags {
  method: Method;
  json?: boolean;
  csv?: boolean;
  column?: Record<string, string>;
  label?: Record<string, Choice>;
  skipBadRows?: boolean;
  bothBad?: 'ignore' | 'tie';
  category?: string;
  control?: string[];
  side?: boolean;
  neighbours?: boolean;
  cluster?: keyof typeof CLUSTERINGS;
  report?: string;
  prior?: Prior;
  resample?: boolean;
  drift?: boolean;
  stableRd?: number;
  prompts?: number;
  pValues?: boolean;
  field?: string[];
  progress?: boolean;
}

const MAX_COMPETITORS_FOR_P_VALUES = 1000;

const ONLY_FOR: [keyof RateFlags, string, Method][] = [
  ['control', '--control', 'bradley-terry'],
  ['side', '--side', 'bradley-terry'],
  ['neighbours', '--neighbours', 'bradley-terry'],
  ['cluster', '--cluster', 'bradley-terry'],
  ['report', '--report', 'bradley-terry'],
  ['prior', '--prior', 'fights'],
  ['resample', '--resample', 'fights'],
  ['drift', '--drift', 'glicko2'],
  ['stableRd', '--stable-rd', 'glicko2'],
  ['prompts', '--prompts', 'glicko2'],
  ['pValues', '--p-values', 'glicko2'],
  ['field', '--field', 'reference-field'],
];

function explained(error: unknown, file: string): unknown {
  const name = file === '-' ? 'Standard input' : plainLine(file);
  if (error instanceof NoFiniteRatings) {
    return new Refusal('invalid', `${error.message}\n--method reference-field rates any file.`);
  }
  if (error instanceof Refusal) return new Refusal(error.code, `${name}: ${error.message}`);
  return plainly(error, name);
}

async function studied(file: string, flags: RateFlags) {
  if (file === '-' && process.stdin.isTTY) {
    throw new Refusal('invalid', 'Name a file of votes, or pipe one in.');
  }
  try {
    const facts = file === '-' ? undefined : await stat(file);
    const input = facts ? piecesOf(file) : process.stdin;
    const isWatched = flags.progress || process.stderr.isTTY;
    return await studyFile(
      isWatched ? withProgress(input, facts?.size ?? 0) : input,
      flags.method,
      {
        ...flags,
        path: facts?.isFile() ? file : undefined,
        columns: flags.column,
        labels: flags.label,
        controls: flags.control,
        clusters: flags.cluster && CLUSTERINGS[flags.cluster],
        promptCount: flags.prompts,
      },
    );
  } catch (error) {
    throw explained(error, file);
  }
}

function checkFlags(flags: RateFlags): void {
  for (const [key, flag, method] of ONLY_FOR) {
    if (flags[key] === undefined || flags.method === method) continue;
    throw new Refusal('invalid', `${flag} only goes with --method ${method}.`);
  }
  // Without this check, `--report votes.csv` would write over the votes.
  if (flags.report !== undefined && !/\.html?$/i.test(flags.report)) {
    throw new Refusal('invalid', '--report needs the name of the page to write, ending in .html.');
  }
}

export async function runRate(file: string, flags: RateFlags): Promise<void> {
  checkFlags(flags);
  const { method, report } = flags;
  const { result, study, weighedBy } = await studied(file, flags);
  const { standings, ballots, uncounted, leftOut, clusters, biases, neighbours } = result;
  if (flags.pValues && standings.length > MAX_COMPETITORS_FOR_P_VALUES) {
    const most = MAX_COMPETITORS_FOR_P_VALUES.toLocaleString('en');
    throw new Refusal('too-large', `--p-values takes at most ${most} competitors.`);
  }
  const tests = flags.pValues ? await import('../../shared/ratings/p-values.ts') : undefined;
  const pairs = tests?.pValues(standings.filter((own) => 'rd' in own));
  if (report && study) {
    const { reportPage } = await import('../ratings/report/page.ts');
    const name = file === '-' ? 'standard input' : basename(file);
    const page = reportPage(name, result, study, {
      bothBadTies: flags.bothBad === 'tie',
      weighedBy,
    });
    await aboutFile(report, writeFile(report, page));
  }
  for (const warning of warningsOf(method, result, flags.csv)) console.error(warning);

  if (flags.json) {
    const findings = { pValues: pairs, leftOut, clusters, biases, neighbours };
    return console.log(JSON.stringify({ method, ballots, uncounted, standings, ...findings }));
  }
  const { asCsv, asText, tablesOf } = await import('./rate-report.ts');
  const tables = tablesOf(method, result, pairs);
  const asked = tables.pValues ?? tables.neighbours ?? tables.standings;
  console.log(flags.csv ? asCsv(asked) : asText(flags, result, tables));
}
