export { allocate } from './allocation/allocate';
export { mayBeAsked } from './allocation/knowledge';
export type {
  Budget,
  Candidate,
  Ground,
  Knowledge,
  Obstacle,
  Placement,
  Standing,
  Work,
} from './allocation/types';
export { type Blame, blame } from './blame/blame';
export { chooseToValidate, type Strategy } from './blame/choose';
export type { FactorSet } from './blame/model';
export { splitByQuestion } from './blame/questions';
export { type Answer, consensus } from './consensus';
export { errorsLeft, sampleSizeFor, wrongShareBound } from './sampling';
export { expertise, NO_VERDICTS, quality, shareOfValidatedWork, type Tally } from './scores';
