import { InvalidArgumentError, Option, type Command } from 'commander';
import { PRIORS } from '../../shared/ratings/fights.ts';
import { METHODS } from '../../shared/ratings/methods.ts';
import type { RateFlags } from './rate-run.ts';

function positive(text: string): number {
  const value = Number(text);
  if (Number.isFinite(value) && value > 0) return value;
  throw new InvalidArgumentError('It must be a number above 0.');
}

function count(text: string): number {
  if (Number.isInteger(positive(text))) return Number(text);
  throw new InvalidArgumentError('It must be a whole number.');
}

const EXAMPLES = `
The file needs a header that names the two competitors and the choice:
  competitor_a,competitor_b,choice   with a, b, tie or both_bad
  model_a,model_b,winner             with model_a, model_b, tie or tie (bothbad)
  left,right,winner                  with left, right or tie
The fights method also needs fight_id. Rows whose counted is false are left out.`;

export function addRateCommand(program: Command): void {
  program
    .command('rate')
    .description('rate competitors from a CSV file of pairwise votes')
    .argument('[ballots.csv]', 'the file, or - for standard input', '-')
    .addOption(new Option('-m, --method <method>').choices(METHODS).default('bradley-terry'))
    .option('--json', 'print JSON')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .option('--category <name>', 'rate only the rows with this in their category column')
    .addOption(new Option('--prior <prior>', 'fights: full unless given').choices(PRIORS))
    .option('--stable-rd <rd>', 'glicko2: the highest RD that is Stable (default: 60)', positive)
    .option('--prompts <count>', 'glicko2: how many there are (default: those seen)', count)
    .option('--p-values', "glicko2: give every pair's p-value")
    .option(
      '--field <name>',
      'reference-field: a member, repeated for each (default: everyone)',
      (name, earlier: string[] = []) => [...earlier, name.normalize('NFC')],
    )
    .option('--progress', 'report progress even when not on a terminal')
    .addHelpText('after', EXAMPLES)
    .action(async (file: string, flags: RateFlags) => {
      const { runRate } = await import('./rate-run.ts');
      await runRate(file, flags);
    });
}
