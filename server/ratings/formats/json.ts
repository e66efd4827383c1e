// JSON Lines and JSON arrays, read so that only one record at a time is in memory.
import { getManyValues, isMany } from 'stream-chain/defs.js';
import { Assembler } from 'stream-json/core/assembler.js';
import { jsoncParser } from 'stream-json/core/jsonc/parser.js';
import type { Token } from 'stream-json/core/parser.js';
import { MAX_ROW_LENGTH, MAX_ROW_MEGABYTES } from '../../../shared/platform/csv.ts';
import { isRecord } from '../../../shared/platform/json.ts';
import { refuse } from '../ballot-header.ts';
import type { Intake } from '../ballot-intake.ts';
import { recordReader } from './records.ts';
import type { FileText } from './source.ts';

/** Records of one file seldom differ in their fields. Past this many ways, they are worked out anew. */
const SHAPES_KEPT = 1000;

/** Python writes these, though JSON has no such values. */
const NOT_A_NUMBER = /([:,[]\s*)(?:NaN|-?Infinity)(?=\s*[,}\]])/g;

const notJson = (error: unknown) =>
  refuse(`this is not valid JSON, or is cut short (${(error as Error).message})`);

function checkLength(length: number): void {
  if (length > MAX_ROW_LENGTH) refuse(`it is over ${MAX_ROW_MEGABYTES} MB, or never closes`);
}

/** Hands over all of the text, in parts that end with `mark`, and then what is left. */
async function cutAfter(mark: string, whole: FileText['whole'], take: (part: string) => void) {
  let rest = '';
  for await (const piece of whole) {
    const parts = piece.split(mark);
    const unfinished = parts.pop();
    for (const part of parts) {
      take(rest + part + mark);
      rest = '';
    }
    rest += unfinished;
    checkLength(rest.length);
  }
  take(rest);
}

function anyRecordReader(intake: Intake) {
  const readers = new Map<string, ReturnType<typeof recordReader>>();
  return (record: unknown) => {
    if (!isRecord(record)) refuse('this is not an object with fields');
    const fields = Object.keys(record);
    const shape = fields.join('\n');
    if (readers.size > SHAPES_KEPT) readers.clear();
    let reader = readers.get(shape);
    if (!reader) readers.set(shape, (reader = recordReader(fields, intake)));
    return reader.read(Object.values(record));
  };
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch (error) {
    const mended = line.replace(NOT_A_NUMBER, '$1null');
    return mended === line ? notJson(error) : parsed(mended);
  }
}

async function readLines({ whole }: FileText, intake: Intake): Promise<void> {
  const readRecord = anyRecordReader(intake);
  const read = (line: string) => readRecord(parsed(line));
  let number = 1;
  intake.place = () => `line ${number}`;
  await cutAfter('\n', whole, (line) => {
    if (line.trim()) intake.take(read, line.trim());
    number++;
  });
}

/** An array, or indented records that follow one another. */
async function readValues({ whole }: FileText, intake: Intake): Promise<void> {
  const read = anyRecordReader(intake);
  // This parser allows comments, and a comma after the last record.
  const parse = jsoncParser({
    jsonStreaming: true,
    streamValues: false,
    streamWhitespace: false,
    streamComments: false,
    packComments: false,
  });
  const record = new Assembler();
  let [number, length, isInArray] = [1, 0, false];
  intake.place = () => `record ${number}`;

  function tokensOf(part: string) {
    try {
      const tokens = parse(part.replace(NOT_A_NUMBER, '$1null'));
      return isMany(tokens) ? (getManyValues(tokens) as Token[]) : [];
    } catch (error) {
      return notJson(error);
    }
  }
  // The parser gives no place with a fault, so it is never given text past a record's end.
  await cutAfter('}', whole, (part) => {
    checkLength((length += part.length));
    for (const token of tokensOf(part)) {
      if (record.done && token.name === (isInArray ? 'endArray' : 'startArray')) {
        isInArray = !isInArray;
      } else if (record.consume(token).done) {
        intake.take(read, record.current);
        [number, length] = [number + 1, 0];
      }
    }
  });
  if (isInArray || !record.done) refuse(`the ${isInArray ? 'array' : 'file'} is cut short here`);
}

export function readJson(text: FileText, intake: Intake): Promise<void> {
  if (/^\s*```/.test(text.head)) refuse('it is inside a code fence. Delete the lines of ```');
  return /^\s*\{[ \t]*["}]/.test(text.head) ? readLines(text, intake) : readValues(text, intake);
}
