export * from './lean';
export { readingSettingsSchema, storedSettingsSchema } from './settings';
