export * from './count-values';
export * from './dictionary';
export * from './histogram';
export * from './measure';
export * from './select-rows';
