export type * from './agent';
export * from './column-codec';
export * from './column-title';
export * from './findings';
export * from './group-by';
export * from './labels';
export * from './random';
export * from './table';
export * from './table-builder';
