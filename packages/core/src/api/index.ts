// What serves `/api/v1`. The web app declares people's endpoints with it, and adds them to the agents'.

export { personGate } from '../api-keys/person-gate';
export { agentEndpoints } from '../outside/agent-endpoints';
export { API_ROOT, type BodyReader, endpointsBehind, type GatedEndpoint, partsOf } from './endpoint';
export { json } from './read-input';
export { IDEMPOTENCY_KEY, serveEndpoints } from './serve-endpoints';
