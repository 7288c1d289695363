export { clusterValues } from './clusters';
export { type Example, examplesSchema, FixError, fixSchema, MAX_VALUE_LENGTH, type ValueCounts } from './fix';
export { agreeingExamples, learnFixes } from './learn';
export { type Rewriter, rewriterOf } from './rewriter';
export { SIMILARITIES } from './spelling-keys';
