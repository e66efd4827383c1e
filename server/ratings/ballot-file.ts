import { CHOICES } from '../../shared/ballots/choices.ts';
import { Refusal } from '../../shared/platform/errors.ts';
import { otherFormat } from '../../shared/platform/other-formats.ts';
import type { RatedBallot } from '../../shared/ratings/ballot.ts';
import { keyword } from '../../shared/ratings/cells.ts';
import { quoted, refuse } from './ballot-header.ts';
import { Intake } from './ballot-intake.ts';
import { readCsv } from './formats/csv.ts';
import { gunzipped, peek, startsWith, textOf, type Peeked } from './formats/source.ts';
import type { BallotFileSummary, BallotSource, ReadOptions } from './reading.ts';

const COLUMNS =
  'competitor_a competitor_b choice fight_id voter_key network_key browser_key counted category prompt_id';

function checkOptions({ columns = {}, labels = {}, controls = [] }: ReadOptions): void {
  const known = [...COLUMNS.split(' '), ...controls.flatMap((name) => [`${name}_a`, `${name}_b`])];
  for (const name of Object.keys(columns)) {
    if (known.some((each) => keyword(each) === keyword(name))) continue;
    refuse(`${quoted(name)} is not a column that is read. Those are ${known.join(', ')}`);
  }
  for (const [label, choice] of Object.entries(labels)) {
    if (CHOICES.includes(choice)) continue;
    refuse(`the label ${quoted(label)} must stand for one of ${CHOICES.join(', ')}`);
  }
}

/** A comment or a code fence may stand above the first record. */
const isJson = (head: string) =>
  /^\s*(?:(?:\/\/|```)[^\n]*\n\s*)?(\{\s*["}]|\[\s*(\{|\]\s*$))/.test(head);

async function readUnpacked(file: Peeked, intake: Intake, path?: string): Promise<void> {
  if (startsWith(file, 'PAR1')) {
    const { readParquet, readParquetStream } = await import('./formats/parquet.ts');
    return path ? readParquet(path, intake) : readParquetStream(file.whole, intake);
  }
  const fault = otherFormat(file.head);
  if (fault) refuse(`it ${fault}`);
  const text = textOf(file);
  if (!isJson(text.head)) return readCsv(text, intake);
  const { readJson } = await import('./formats/json.ts');
  return readJson(text, intake);
}

/**
 * Calls back with each counted ballot of a CSV, JSON or Parquet file, gzipped or not, in file order.
 * A faulty row stops it, with place and cause.
 */
export async function readBallots(
  source: BallotSource,
  onBallot: (ballot: RatedBallot) => void,
  options: ReadOptions = {},
): Promise<BallotFileSummary> {
  const intake = new Intake(options, onBallot);
  const file = await peek(source);
  let unpacked: Peeked | undefined;
  try {
    checkOptions(options);
    if (startsWith(file, '\x1f\x8b')) unpacked = await peek(gunzipped(file.whole));
    await readUnpacked(unpacked ?? file, intake, unpacked ? undefined : options.path);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal('invalid', intake.placed(error)) : error;
  } finally {
    unpacked?.close();
    file.close();
  }
  return intake.summary();
}
