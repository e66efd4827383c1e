// Runs every `*.bench.ts` beside this file, or those named: `npm run bench -- hub --quick`.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: 'boolean', default: false } },
});
const known = readdirSync(import.meta.dirname).flatMap(
  (file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? [],
);
const unknown = positionals.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is called ${unknown.join(' or ')}. There are: ${known.join(', ')}.`);
  process.exit(1);
}

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`,
);
for (const name of positionals.length > 0 ? positionals : known) {
  console.log(`\n## ${name}${values.quick ? ' (quick: small sizes, not for quoting)' : ''}\n`);
  const benchmark = await import(`./${name}.bench.ts`);
  await benchmark.default({ quick: values.quick });
}
