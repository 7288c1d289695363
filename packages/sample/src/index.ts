export { generateCustomers } from './generate-customers';
export { generateSample } from './generate-sample';
