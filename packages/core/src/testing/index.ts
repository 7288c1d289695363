export * from './relay';
export * from './services';
export * from './test-table';
