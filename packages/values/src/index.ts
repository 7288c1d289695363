export { type ColumnFormat, type FormatFinder, openFormat, type Restyled } from './column-format';
export { inferType } from './infer-type';
export { memo, memoWeakly } from './memo';
export { MODE_ALLOWS } from './mode-allows';
export { rulerOf } from './ruler';
export { type Sample, sampleOf } from './sample';
export * from './settings';
export { spacingOf } from './writing/house-spaces';
