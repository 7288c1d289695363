export type { ColumnFindings } from './column-findings';
export * from './finding-list';
export * from './findings-builder';
export type { Kind } from './kinds';
export { placeAmong } from './place-among';
export { packTexts, type TextBlock } from './text-blocks';
