import { z } from 'zod';
import { RuleError } from '../rule-error';

/** Version 1 allowed a bare name in place of a list. */
const names = z.union([z.string().transform((name) => [name]), z.array(z.string())]);
const scalar = z.union([z.string(), z.number(), z.boolean()]);
const labelled = <Value extends z.ZodType>(value: Value) =>
  z.array(
    z.preprocess((item) => (item && typeof item === 'object' && 'value' in item ? item.value : item), value),
  );

const constraintsSchema = z.looseObject({
  required: z.boolean().optional(),
  unique: z.boolean().optional(),
  minLength: z.number().optional(),
  maxLength: z.number().optional(),
  minimum: scalar.optional(),
  maximum: scalar.optional(),
  exclusiveMinimum: scalar.optional(),
  exclusiveMaximum: scalar.optional(),
  pattern: z.string().optional(),
  enum: z.array(z.unknown()).optional(),
});

export const isKnownConstraint = (name: string): boolean => Object.hasOwn(constraintsSchema.shape, name);

const fieldSchema = z.object({
  name: z.string(),
  type: z.string().optional(),
  format: z.string().optional(),
  'emend:format': z.string().optional(),
  decimalChar: z.string().optional(),
  groupChar: z.string().optional(),
  bareNumber: z.boolean().optional(),
  trueValues: z.array(z.string()).default(['true', 'True', 'TRUE', '1']),
  falseValues: z.array(z.string()).default(['false', 'False', 'FALSE', '0']),
  categories: labelled(scalar).optional(),
  missingValues: labelled(z.string()).optional(),
  constraints: constraintsSchema.default({}),
});

const MOST_ITEMS = 2000;

const descriptorSchema = z.object({
  fields: z.array(fieldSchema).max(MOST_ITEMS),
  fieldsMatch: z.unknown().optional(),
  missingValues: labelled(z.string()).default(['']),
  primaryKey: names.default([]),
  uniqueKeys: z.array(names).max(MOST_ITEMS).default([]),
  foreignKeys: z
    .array(
      z.object({ fields: names, reference: z.object({ resource: z.string().optional(), fields: names }) }),
    )
    .max(MOST_ITEMS)
    .default([]),
});

export type Descriptor = z.infer<typeof descriptorSchema>;
export type FieldDescriptor = z.infer<typeof fieldSchema>;

export function readDescriptor(json: unknown): Descriptor {
  const { data, error } = descriptorSchema.safeParse(json);
  if (data) return data;
  const [{ path, code, message }] = error.issues;
  if (path.length === 0 || (path.join() === 'fields' && code === 'invalid_type')) {
    throw new RuleError('This is not a Table Schema, which is a JSON object with a list of “fields”.');
  }
  throw new RuleError(`The Table Schema cannot be read at ${z.core.toDotPath(path)}. ${message}.`);
}
