export * from './lean';
export { readingSettingsSchema } from './settings';
