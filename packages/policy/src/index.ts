export { allocate } from './allocation/allocate';
export { mayBeAsked } from './allocation/knowledge';
export type { Budget, Candidate, Ground, Knowledge, Obstacle, Placement, Work } from './allocation/types';
export { type Blame, blame } from './blame/blame';
export { chooseToValidate, type Pool, type Strategy, type ValidationRequest } from './blame/choose';
export type { FactorSet } from './blame/model';
export { type Answer, type Consensus, consensus, type ValidatorScore } from './consensus';
export { errorsLeft, type Sample, sampleSizeFor, wrongShareBound } from './sampling';
export { expertise, quality, shareOfValidatedWork, type Tally } from './scores';
