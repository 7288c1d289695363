export * from './every-use-case';
export * from './relay';
export * from './services';
export * from './test-jobs';
export * from './test-rules';
export * from './test-table';
