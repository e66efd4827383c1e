import { counted } from '../../shared/platform/text.ts';
import { MODELS_TO_PLACE, withPlaces } from '../../shared/ratings/fight-places.ts';
import { barsUnder, FIGHTS_TO_RANK, type FightStanding } from '../../shared/ratings/fights.ts';
import type { PairPValue } from '../../shared/ratings/p-values.ts';
import { MAX_COMPETITORS_FOR_INTERVALS } from '../../shared/ratings/inference/fit.ts';
import type { Method, RatingOptions, StandingOf } from '../../shared/ratings/methods.ts';
import { csvLines, type Cell } from '../open-data/csv-lines.ts';
import type { RatedFile } from '../ratings/rate-file.ts';
import {
  clusteringOf,
  EFFECTS_MEAN,
  leftOutOf,
  NEIGHBOURS_MEAN,
} from '../ratings/report/wording.ts';
import { table } from './output.ts';

/** Each field, with the decimals that a table shows of it. */
type Columns = Record<string, number>;

type Asked = RatingOptions & { method: Method };

interface Table {
  columns: Columns;
  records: object[];
}

const RANKS = { bestRank: 0, worstRank: 0 };
const RECORD = { wins: 0, losses: 0 };
const COLUMNS: { [Name in Method]: { [Field in keyof StandingOf[Name]]?: number } } = {
  fights: {
    competitor: 0,
    rating: 1,
    low: 1,
    high: 1,
    fights: 0,
    provisional: 0,
    ...RANKS,
    ...RECORD,
  },
  glicko2: {
    place: 0,
    competitor: 0,
    rating: 1,
    rd: 1,
    volatility: 4,
    conservative: 1,
    tier: 0,
    wins: 0,
    losses: 0,
    ties: 0,
    bothBad: 0,
  },
  'bradley-terry': { competitor: 0, rating: 1, low: 1, high: 1, ...RANKS },
  'reference-field': { competitor: 0, rating: 1, score: 1 },
};
const P_VALUE_COLUMNS = { a: 0, b: 0, p: 4 };
const BIAS_COLUMNS = { name: 0, effect: 1, low: 1, high: 1 };
const GAP_COLUMNS = { above: 0, below: 0, gap: 1, low: 1, high: 1 };
const NEIGHBOUR_COLUMNS = { ...GAP_COLUMNS, votesToSeparate: 0, dropsToSwap: 0 };

/** Drawing slows with the square of the rows, and nobody reads more. */
const MAX_TABLE_ROWS = 1000;

function shown(value: unknown, decimals: number): string {
  if (typeof value === 'number') return value.toFixed(decimals);
  if (typeof value === 'boolean') return value ? 'yes' : '';
  return typeof value === 'string' ? value : '-';
}

export function tablesOf(method: Method, file: RatedFile<object>, pValues?: PairPValue[]) {
  const { standings, biases, neighbours } = file;
  const columns: Columns = { ...COLUMNS[method], ...(biases && { plainRating: 1 }) };
  return {
    standings: { columns, records: standings },
    pValues: pValues && { columns: P_VALUE_COLUMNS, records: pValues },
    biases: biases && { columns: BIAS_COLUMNS, records: biases },
    neighbours: neighbours && { columns: NEIGHBOUR_COLUMNS, records: neighbours },
  };
}

function asTable({ columns, records }: Table): string {
  const fields = Object.entries(columns);
  const numbered = 'competitor' in columns && !('place' in columns);
  const rows = records
    .slice(0, MAX_TABLE_ROWS)
    .map((record, above) => [
      ...(numbered ? [above + 1] : []),
      ...fields.map(([field, decimals]) => shown(Reflect.get(record, field), decimals)),
    ]);
  const drawn = table([...(numbered ? ['#'] : []), ...Object.keys(columns)], rows);
  const more = records.length - rows.length;
  return more > 0 ? `${drawn}\n${counted(more, 'more row')}: use --csv or --json for all.` : drawn;
}

export function asCsv({ columns, records }: Table): string {
  const names = Object.keys(columns);
  const rows = records.map((record) => names.map((name) => Reflect.get(record, name) as Cell));
  return csvLines([names, ...rows]).slice(0, -1);
}

function summaryOf(method: Method, file: RatedFile<unknown>): string {
  const rated = `${counted(file.standings.length, 'competitor')} rated by ${method}`;
  const leftOut =
    file.uncounted > 0 ? ` (${counted(file.uncounted, 'uncounted row')} left out)` : '';
  return `${rated} from ${counted(file.ballots, 'ballot')}${leftOut}.`;
}

function boundsOf(
  { method, prior, resample }: Asked,
  { clusters, standings }: RatedFile<unknown>,
): string[] {
  if (standings.length === 0) return [];
  if (method === 'fights') {
    return [
      barsUnder(prior, resample) === 'interval'
        ? 'low and high bound a 95% interval.'
        : 'low and high are the spread of resampled fights, and no 95% interval.',
      `Places begin once ${MODELS_TO_PLACE} competitors have ${FIGHTS_TO_RANK} settled fights each.`,
    ];
  }
  if (!clusters) return [];
  return standings.length > MAX_COMPETITORS_FOR_INTERVALS
    ? [`Intervals take at most ${counted(MAX_COMPETITORS_FOR_INTERVALS, 'competitor')}.`]
    : [`low and high bound a 95% interval. ${clusteringOf(clusters)}`];
}

/** Fights are shown as on the leaderboard. CSV keeps its order of rows and columns, for scripts. */
function asLeaderboard({ columns, records }: Table): Table {
  const placed = withPlaces(records as FightStanding[]);
  return { columns: { place: 0, ...RECORD, ...columns }, records: placed };
}

export function asText(
  asked: Asked,
  file: RatedFile<unknown>,
  tables: ReturnType<typeof tablesOf>,
) {
  const { method } = asked;
  const drawn = (own: Table | undefined, ...notes: string[]) =>
    own?.records.length ? [asTable(own), ...notes] : [];
  return [
    ...drawn(method === 'fights' ? asLeaderboard(tables.standings) : tables.standings),
    ...drawn(tables.pValues),
    ...drawn(tables.biases, EFFECTS_MEAN),
    ...drawn(tables.neighbours, NEIGHBOURS_MEAN),
    summaryOf(method, file),
    ...boundsOf(asked, file),
    ...leftOutOf({ ...file.leftOut, uncounted: 0 }),
  ].join('\n');
}
