// What `import … from 'blindpick'` gives. docs/ratings.md describes each.
export type { Choice } from '../../shared/ballots/choices.ts';
export { Refusal } from '../../shared/platform/errors.ts';
export type { RatedBallot } from '../../shared/ratings/ballot.ts';
export { rateBradleyTerry, type BradleyTerryStanding } from '../../shared/ratings/bradley-terry.ts';
export { NoFiniteRatings } from '../../shared/ratings/connection.ts';
export {
  rateFights,
  type FightStanding,
  type FightTally,
  type Prior,
} from '../../shared/ratings/fights.ts';
export type { Glicko2Standing, Tier } from '../../shared/ratings/glicko2-places.ts';
export { Glicko2Table, type Glicko2Options } from '../../shared/ratings/glicko2.ts';
export { NoFiniteEffects } from '../../shared/ratings/inference/fit.ts';
export type { Bias } from '../../shared/ratings/inference/margins.ts';
export type { Neighbours } from '../../shared/ratings/inference/neighbours.ts';
export {
  METHODS,
  type Method,
  type RatingOptions,
  type StandingOf,
} from '../../shared/ratings/methods.ts';
export { pValues, type PairPValue } from '../../shared/ratings/p-values.ts';
export type { PairResult } from '../../shared/ratings/pairs.ts';
export { rate } from '../../shared/ratings/rate.ts';
export {
  rateReferenceField,
  type ReferenceFieldStanding,
} from '../../shared/ratings/reference-field.ts';
export { winChance } from '../../shared/ratings/strengths.ts';
export type { Clustered, StudiedStanding, StudyOptions } from '../../shared/ratings/study.ts';
export { readBallots } from './ballot-file.ts';
export { rateFile, type LeftOut, type RatedFile, type RateFileOptions } from './rate-file.ts';
export type { BallotFileSummary, BallotSource, FileOptions, ReadOptions } from './reading.ts';
