export { type ColumnFormat, type FormatFinder, openFormat, type Restyled } from './column-format';
export { inferType } from './infer-type';
export { MODE_ALLOWS } from './mode-allows';
export { type Sample, sampleOf } from './sample';
export * from './settings';
