export { connectServices } from '../connect';
export * from './every-use-case';
export * from './relay';
export * from './services';
export * from './take-step';
export * from './test-connections';
export * from './test-jobs';
export * from './test-rules';
export * from './test-table';
