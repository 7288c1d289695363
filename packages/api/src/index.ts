export type { ApiDocument, JsonSchema, Operation } from './http/document';
export { apiDocument } from './sections';
export { serveApi } from './serve-api';
