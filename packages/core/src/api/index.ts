// What serves `/api/v1`. The web app declares people's endpoints with it, and adds them to the agents'.

export { personGate } from '../access/api-keys/person-gate';
export { CELL_STATUSES } from '../cleaning/findings/column-view';
export { limitField } from '../platform/requests/page';
export { field } from '../platform/use-case';
export { definitionSchema } from '../work/jobs/definition';
export { agentEndpoints } from '../work/outside/agent-endpoints';
export { type ApiDocument, describeApi, type JsonSchema, type Operation, type Section } from './document';
export { API_ROOT, type BodyReader, endpointsBehind } from './endpoint';
export { json, jsonText } from './read-input';
export { serveEndpoints } from './serve-endpoints';
