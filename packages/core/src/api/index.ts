// What serves `/api/v1`. The web app declares people's endpoints with it, and adds them to the agents'.

export { personGate } from '../api-keys/person-gate';
export { CELL_STATUSES } from '../findings/column-view';
export { definitionSchema } from '../jobs/definition';
export { agentEndpoints } from '../outside/agent-endpoints';
export { limitField } from '../requests/page';
export { field } from '../use-case';
export { type ApiDocument, describeApi, type JsonSchema, type Operation, type Section } from './document';
export { API_ROOT, type BodyReader, endpointsBehind } from './endpoint';
export { json, jsonText } from './read-input';
export { serveEndpoints } from './serve-endpoints';
