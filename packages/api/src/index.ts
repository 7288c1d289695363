export type { ApiDocument, JsonSchema, Operation } from './http/document';
export { apiDocument, serveApi } from './serve-api';
