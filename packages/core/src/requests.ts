// What the API and the web app's routes need besides use-cases. None of this checks a permission.

export { type Gate, sha256 } from './access/api-keys/keys';
export { personGate } from './access/api-keys/person-gate';
export { admitIdentity, type Identity, type Turndown } from './access/people/admit-identity';
export { CHALLENGE_PREFIX, endLinks, PROVIDER_ID, personField, waysIn } from './access/people/person';
export { CELL_STATUSES } from './cleaning/findings/column-view';
export { mailLink } from './notices/mail/mail-link';
export { explain, STATUSES } from './platform/requests/explain';
export { limitField, type PageKey, pageAmong } from './platform/requests/page';
export { countRequest, REQUEST_RATE, spend } from './platform/requests/rate';
export { MAX_BODY_BYTES, readBody } from './platform/requests/read-body';
export { writeOnce } from './platform/requests/write-once';
export { field } from './platform/use-case';
export { definitionSchema } from './work/jobs/definition';
export { readLoad } from './work/operations/read-load';
export { agentGate } from './work/outside/agent-gate';
export { claimNextTask } from './work/outside/claim-next-task';
export { answerTask, failTask } from './work/outside/finish-task';
export { failureSchema, flagSchema, LIMITS, proposalSchema } from './work/outside/messages';
export { findTask } from './work/outside/open-task';
export { readTaskCells } from './work/outside/read-task-cells';
export { askedStepSchema } from './work/steps/step-request';
