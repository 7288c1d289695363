export * from './alter-pack';
export * from './example-pack';
