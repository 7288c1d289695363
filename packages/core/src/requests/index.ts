// What the web app's routes need besides use-cases. None of this checks a permission.

export { readLoad } from '../operations/read-load';
export { countRequest, REQUEST_RATE, spend, TooMany } from './rate';
export { readBody } from './read-body';
