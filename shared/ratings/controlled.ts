// A contest's standings with what was measured of its outputs held equal.
import type { BySide } from '../ballots/choices.ts';
import { MEASURES, type Measures } from '../outputs/kinds.ts';
import { NoFiniteRatings } from './connection.ts';
import { fightRatings, isSettled, priorWeightOf, type FightTally, type Prior } from './fights.ts';
import { fightDesign, fightMargins } from './inference/fight-fit.ts';
import { fitGames, MAX_COMPETITORS_FOR_INTERVALS, NoFiniteEffects } from './inference/fit.ts';
import { featureOf } from './inference/games.ts';
import type { Controlled } from './protocol.ts';
import { ratingOf } from './strengths.ts';
import type { Study } from './study.ts';

/** With fewer results than this for each effect, the effects would only fit the noise. */
const RESULTS_PER_EFFECT = 3;
/** In fights, over all of a model's pairs. It only keeps an unbeaten model's strength finite. */
const FAINT_PRIOR = 0.001;

/** All that were taken of these outputs, but for a file's size, which no voter sees. */
export function controlsIn(measured: (Measures | null | undefined)[]) {
  return (Object.keys(MEASURES) as (keyof Measures)[]).filter(
    (name) => name !== 'bytes' && measured.some((own) => own?.[name] !== undefined),
  );
}

/** `free` is how many results the strengths leave over to tell the effects by. */
function unlessTooFew(free: number, controls: number, noun: string, fit: () => Controlled) {
  const without = (cause: string): Controlled => ({ standings: [], biases: [], cause });
  const lacking = RESULTS_PER_EFFECT * (controls + 1) - free;
  if (lacking > 0)
    return without(`That takes at least ${lacking} more ${noun}${lacking > 1 ? 's' : ''}.`);
  try {
    return fit();
  } catch (error) {
    if (!(error instanceof NoFiniteEffects || error instanceof NoFiniteRatings)) throw error;
    return without('The votes are too few or too one-sided to tell that.');
  }
}

export function controlBallots(study: Study): Controlled {
  const { names, games } = study.tally;
  const votes = games.reduce((sum, { ballots }) => sum + ballots, 0);
  return unlessTooFew(votes - names.length, study.options.controls?.length ?? 0, 'vote', () => {
    const { standings, biases = [] } = study.findings({ side: true });
    return {
      standings: standings.map(({ competitor, rating, plainRating = rating }) => ({
        competitor,
        rating,
        plainRating,
      })),
      biases,
    };
  });
}

export interface MeasuredFight extends FightTally {
  measures: BySide<Measures>;
}

/**
 * The effects are fitted with next to no prior, since one holds the strengths back and hands their
 * part to the effects. The ratings are then refitted under the arena's own.
 */
export function controlFights(
  fights: readonly MeasuredFight[],
  prior: Prior,
): Controlled | undefined {
  const plain = fightRatings(fights, prior);
  const names = plain.map(({ competitor }) => competitor);
  if (names.length > MAX_COMPETITORS_FOR_INTERVALS) return undefined;
  const settled = fights.filter(isSettled);
  const controls = controlsIn(fights.flatMap(({ measures: { a, b } }) => [a, b]));
  return unlessTooFew(settled.length - names.length, controls.length, 'settled fight', () => {
    const featured = settled.map(({ measures: { a, b }, ...fight }) => ({
      ...fight,
      features: [...controls.map((name) => featureOf({ a: a[name], b: b[name] })), 1],
    }));
    const under = (weight: number) => fightDesign(featured, names, weight);
    const margins = fightMargins(under(FAINT_PRIOR / names.length), []);
    const effects = [...controls.keys(), controls.length].map((term) => names.length + term);
    const start = margins.fit.parameters.map((value, at) => (at < names.length ? 0 : value));
    const { parameters } = fitGames(under(priorWeightOf(prior, names.length)), start, effects);
    const standings = plain.map(({ competitor, rating: plainRating }, number) => {
      return { competitor, rating: ratingOf(parameters[number] ?? NaN), plainRating };
    });
    return {
      standings: standings.sort((one, other) => other.rating - one.rating),
      biases: margins.biases(controls),
    };
  });
}
