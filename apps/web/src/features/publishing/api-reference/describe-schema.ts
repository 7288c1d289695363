import type { JsonSchema } from '@emend/api';
import { figure } from '@emend/text/words';

export const nameOf = ({ $ref }: JsonSchema) => $ref?.split('/').pop();

const choicesOf = (schema: JsonSchema): JsonSchema[] =>
  schema.anyOf ?? schema.oneOf ?? (Array.isArray(schema.type) ? schema.type.map((type) => ({ type })) : []);

/** The objects that are spelt out in it, through lists and choices. */
export function objectsIn(schema: JsonSchema): JsonSchema[] {
  if (schema.properties) return [schema];
  return (schema.items ? [schema.items as JsonSchema] : choicesOf(schema)).flatMap(objectsIn);
}

/** The parts of "list of Row or null". A schema among them is a named one, to link to. */
export function typeOf(schema: JsonSchema): (string | JsonSchema)[] {
  if (schema.$ref) return [schema];
  const values = schema.const === undefined ? schema.enum : [schema.const];
  if (values) return [values.map((value) => JSON.stringify(value)).join(' | ')];
  if (schema.items) return ['list of ', ...typeOf(schema.items as JsonSchema)];
  const choices = new Map(
    choicesOf(schema).map((choice) => [JSON.stringify(typeOf(choice)), typeOf(choice)]),
  );
  if (choices.size > 0)
    return [...choices.values()].flatMap((parts, at) => (at > 0 ? [' | ', ...parts] : parts));
  return [schema.format ?? String(schema.type ?? 'anything')];
}

/** Nobody needs telling that an id fits in 32 bits. */
const MAX_INT32 = 2 ** 31 - 1;

export function limitsOf({
  minimum,
  maximum,
  maxLength,
  maxItems,
  default: byDefault,
}: JsonSchema): string[] {
  return [
    maximum !== undefined && maximum < MAX_INT32 && `${figure(minimum ?? 0)} to ${figure(maximum)}`,
    maxLength !== undefined && `up to ${figure(maxLength)} characters`,
    maxItems !== undefined && `up to ${figure(maxItems)}`,
    byDefault !== undefined && `default ${JSON.stringify(byDefault)}`,
  ].filter((limit) => limit !== false);
}

/** Tells an object from the others of a choice: by its first field, and that field's values if they are fixed. */
export function variantTitle({ properties = {} }: JsonSchema): string {
  const [name, first] = Object.entries(properties)[0] as [string, JsonSchema];
  return first.const === undefined && !first.enum ? name : `${name}: ${typeOf(first).join('')}`;
}
