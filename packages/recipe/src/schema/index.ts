export { MAX_COLUMNS } from './fields';
export * from './named-rule';
export * from './recipe';
export * from './step';
export type { Condition } from './where';
