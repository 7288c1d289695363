export { allocate } from './allocation/allocate';
export { mayBeAsked } from './allocation/knowledge';
export type { Budget, Candidate, Ground, Knowledge, Obstacle, Placement, Work } from './allocation/types';
export { expertise, quality, shareOfValidatedWork, type Tally } from './scores';
