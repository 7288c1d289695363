export * from './services';
export * from './test-table';
