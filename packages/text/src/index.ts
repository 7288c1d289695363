export * from './edit-script';
export * from './phrases';
export type { StringRule } from './rules/string-rule';
export * from './rules/synthesise';
export { CASES } from './rules/whole-value';
export * from './spaces';
export * from './traits';
export * from './variants';
export * from './words';
