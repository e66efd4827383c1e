import Table from 'cli-table3';
import { DateTime } from 'luxon';
import qrcode from 'qrcode-generator';
import { plainLine } from '../../shared/platform/text.ts';

/** Cells may hold the crowd's or a model's text, which must not steer the terminal. */
export function table(head: string[], rows: (string | number)[][]): string {
  const drawn = new Table({ head, style: { head: [], border: [], compact: true } });
  drawn.push(...rows.map((row) => row.map((cell) => plainLine(String(cell)))));
  return drawn.toString();
}

export function localTime(instant: string): string {
  return DateTime.fromISO(instant).toFormat('yyyy-MM-dd HH:mm ZZZZ');
}

/** Prints the value itself for programs, or its description for people. */
export function print<Value>(
  value: Value,
  json: boolean | undefined,
  describe: (value: Value) => string,
) {
  console.log(json ? JSON.stringify(value) : describe(value));
}

export function warn(warnings: string[]): void {
  for (const warning of warnings) console.error(plainLine(`Warning: ${warning}`));
}

const STEPS_LOGGED = 10;

/** Says on standard error how far something has come: to a terminal on one line, to a log in a few. */
export function showStep(doing: string, done: number, total: number, name: string): void {
  const { stderr } = process;
  if (!stderr.isTTY && done < total && done % Math.ceil(total / STEPS_LOGGED) > 0) return;
  const step = plainLine(`${doing} ${done}/${total}: ${name}`);
  endSteps();
  stderr.write(stderr.isTTY ? step.slice(0, (stderr.columns || 80) - 1) : `${step}\n`);
}

export function endSteps(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}

/** Light on black whatever the terminal's theme, since a scanner needs its dark modules dark. */
export function qrCode(url: string): string {
  const code = qrcode(0, 'L');
  code.addData(url);
  code.make();
  const lines = code.createASCII(1, 2).split('\n');
  return lines
    .map((line) => (process.stdout.isTTY ? `\x1b[97;40m${line}\x1b[0m` : line))
    .join('\n');
}
