// What the web app's routes need besides use-cases. None of this checks a permission.

export { readLoad } from '../../work/operations/read-load';
export { explain, STATUSES } from './explain';
export { countRequest, REQUEST_RATE, spend } from './rate';
export { MAX_BODY_BYTES, readBody } from './read-body';
