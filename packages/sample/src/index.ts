export { generateSample } from './generate-sample';
