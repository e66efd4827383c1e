import { InvalidArgumentError, Option, type Command } from 'commander';
import { CHOICES } from '../../shared/ballots/choices.ts';
import { PRIORS } from '../../shared/ratings/fights.ts';
import { CLUSTERINGS } from '../../shared/ratings/inference/ballot-tally.ts';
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

const repeated = (name: string, earlier: string[] = []) => [
  ...new Set([...earlier, name.normalize('NFC')]),
];

const SHORT_NAMES = new Map([
  ['a', 'competitor_a'],
  ['b', 'competitor_b'],
  ['winner', 'choice'],
  ['fight', 'fight_id'],
  ['voter', 'voter_key'],
]);

function column(text: string, earlier = {}): Record<string, string> {
  const [, ours, theirs] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (ours && theirs) return { ...earlier, [SHORT_NAMES.get(ours.toLowerCase()) ?? ours]: theirs };
  throw new InvalidArgumentError('Write it as in a=first_model.');
}

function label(text: string, earlier = {}): Record<string, string> {
  const [, word = '', meant] = /^(.*)=([^=]+)$/.exec(text) ?? [];
  const choice = CHOICES.find((each) => each === meant?.toLowerCase());
  if (choice) return { ...earlier, [word]: choice };
  throw new InvalidArgumentError(`End it with = and one of ${CHOICES.join(', ')}.`);
}

const EXAMPLES = `
The file is CSV, JSON Lines, a JSON array or Parquet, gzipped or not. These layouts need no options:
  competitor_a,competitor_b,choice    with a, b, tie or both_bad
  model_a,model_b,winner              with model_a, model_b, tie or tie (bothbad)
  model_a,model_b,winner_model_a,winner_model_b,winner_tie
  left,right,winner                   with left, right or tie
  generator_1,generator_2,preference  from 1 to 2
The fights method also needs fight_id. Rows whose counted is false are left out.
In --column, a dot enters a field or a list: rivals.0 is the first item, and rivals.* makes a vote of each.`;

export function addRateCommand(program: Command): void {
  program
    .command('rate')
    .description('rate competitors from a file of pairwise votes')
    .argument('[file]', 'the file, or - for standard input', '-')
    .addOption(new Option('-m, --method <method>').choices(METHODS).default('bradley-terry'))
    .option('--json', 'print JSON')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .option('--column <ours=theirs>', 'name a column, as in a=first or choice=verdict', column)
    .option('--label <word=choice>', 'say what a choice means, as in "first wins=a"', label)
    .option('--skip-bad-rows', 'count bad rows and go on, instead of stopping at the first')
    .addOption(
      new Option('--both-bad <counts as>', 'ignore unless given').choices(['ignore', 'tie']),
    )
    .option('--category <name>', 'rate only the rows with this in their category column')
    .option('--control <name>', 'bradley-terry: fit the columns NAME_a and NAME_b too', repeated)
    .option('--side', "bradley-terry: fit the left side's advantage, as --control also does")
    .option('--neighbours', 'bradley-terry: say how near each is to the next')
    .addOption(
      new Option('--cluster <by>', 'bradley-terry: whatever the file names unless given').choices(
        Object.keys(CLUSTERINGS),
      ),
    )
    .option('--report <file.html>', 'bradley-terry: also write a page with plots and the method')
    .addOption(new Option('--prior <prior>', 'fights: light unless given').choices(PRIORS))
    .option('--resample', 'fights: make low and high by resampling, as --prior full does')
    .option('--drift', 'glicko2: add volatility at each ballot, for players who change')
    .option('--stable-rd <rd>', 'glicko2: the highest RD that is Stable (default: 60)', positive)
    .option('--prompts <count>', 'glicko2: how many there are (default: those seen)', count)
    .option('--p-values', "glicko2: give every pair's p-value")
    .option(
      '--field <name>',
      'reference-field: a member, repeated for each (default: everyone)',
      repeated,
    )
    .option('--progress', 'report progress even when not on a terminal')
    .addHelpText('after', EXAMPLES)
    .action(async (file: string, flags: RateFlags) => {
      const { runRate } = await import('./rate-run.ts');
      await runRate(file, flags);
    });
}
