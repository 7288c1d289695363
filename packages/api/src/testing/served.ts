import { Ajv2020 } from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { apiDocument } from '../sections';

/** As a client gets it. */
export const served = JSON.parse(JSON.stringify(apiDocument()));

export const OPERATIONS = Object.entries(served.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method })),
);

const ajv = addFormats(new Ajv2020({ keywords: ['components'], allowUnionTypes: true }));
const validators = new Map();

export function faultsAgainst(schema, value) {
  if (!validators.has(schema))
    validators.set(schema, ajv.compile({ ...schema, components: served.components }));
  const validate = validators.get(schema);
  return validate(value) ? [] : validate.errors;
}
