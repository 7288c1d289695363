export { labelInSequence } from './label-in-sequence';
export type * from './method';
export { ENGINE_VERSION, type MethodName, methods } from './methods';
export { type Score, scoreFindings } from './score-findings';
export { inlineScheduler, type Scheduler } from './threads/scheduler';
