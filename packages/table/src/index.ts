export * from './column-codec';
export * from './column-title';
export * from './findings';
export * from './labels';
export * from './random';
export * from './row-order';
export * from './table';
export * from './table-builder';
