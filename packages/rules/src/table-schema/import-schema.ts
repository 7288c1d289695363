import { Pattern } from '../pattern';
import { type Rule, type RuleInput, ruleSchema } from '../rule';
import { RuleError } from '../rule-error';
import { type Descriptor, type FieldDescriptor, isKnownConstraint, readDescriptor } from './descriptor';
import { valueTypeOf } from './field-type';
import { idOf, type NamedTable, NotCarried, reasonAgainst } from './named-table';

export interface ImportedSchema {
  readonly rules: readonly Rule[];
  /** What the schema demands and the rules do not. `what` is in plain words: "The pattern of “code”". */
  readonly omitted: readonly { readonly what: string; readonly reason: string }[];
}

/** A part of the schema by name, and how to make its rule, if it needs one. */
type Part = [what: string, translate: () => RuleInput | undefined];

function refuse(reason: string): never {
  throw new NotCarried(reason);
}

/** A JSON value as the column would write it. */
function textsOf(field: FieldDescriptor, value: unknown): string[] {
  if (typeof value === 'boolean') return value ? field.trueValues : field.falseValues;
  if (typeof value === 'number') return [String(value).replace('.', field.decimalChar ?? '.')];
  return typeof value === 'string' ? [value] : refuse('Emend can list only text, numbers and true or false.');
}

function rangeOf(field: FieldDescriptor) {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = field.constraints;
  const bound = (inclusive: unknown, exclusive: unknown) => {
    if (inclusive === undefined && exclusive === undefined) return undefined;
    if (inclusive !== undefined && exclusive !== undefined) refuse('It has two limits at one end.');
    return { value: textsOf(field, inclusive ?? exclusive)[0], exclusive: exclusive !== undefined };
  };
  const [min, max] = [bound(minimum, exclusiveMinimum), bound(maximum, exclusiveMaximum)];
  if (!min && !max) return undefined;
  const as = valueTypeOf(field);
  if (!as || !('format' in as)) return refuse('A range needs a field of numbers or dates.');
  return { kind: 'range' as const, as, ...(min && { min }), ...(max && { max }) };
}

function patternOf({ constraints: { pattern } }: FieldDescriptor) {
  if (pattern === undefined) return undefined;
  // RE2 would take [a-z-[aeiou]] for something else, without complaint.
  if (/\[[^\]]*-\[/.test(pattern.replace(/\\./g, 'x')))
    refuse('Emend cannot subtract one class from another.');
  try {
    new Pattern(pattern);
  } catch (error) {
    throw error instanceof RuleError ? new NotCarried(error.message) : error;
  }
  return { kind: 'pattern' as const, pattern };
}

function lengthOf({ type, constraints: { minLength: min, maxLength: max } }: FieldDescriptor) {
  if (min === undefined && max === undefined) return undefined;
  if (type === 'array' || type === 'object' || type === 'list') refuse('Emend counts characters, not items.');
  return { kind: 'length' as const, ...(min !== undefined && { min }), ...(max !== undefined && { max }) };
}

function valuesOf(field: FieldDescriptor) {
  const given =
    field.constraints.enum ?? field.categories ?? (field.type === 'boolean' ? [true, false] : undefined);
  return given && { kind: 'allowedValues' as const, values: given.flatMap((value) => textsOf(field, value)) };
}

function fieldParts(field: FieldDescriptor, missing: readonly string[], table: NamedTable): Part[] {
  const { name, constraints } = field;
  const unmatched = reasonAgainst(() => idOf(table, name));
  if (unmatched) return [[`The field “${name}”`, () => refuse(unmatched)]];
  const [column, missingValues] = [idOf(table, name), missing.filter((value) => value !== '')];
  const onColumn = <Demand>(demand: Demand | undefined) => demand && { ...demand, column, missingValues };
  const type = () => {
    const as = valueTypeOf(field);
    return as && { kind: 'type' as const, as };
  };
  const unique = (): RuleInput => ({
    kind: 'unique',
    columns: [column],
    blanks: 'skip',
    missingValues,
  });
  const parts: Part[] = [
    ['type', () => onColumn(type())],
    [
      'need for a value',
      () => (constraints.required ? { kind: 'required', column, missingValues } : undefined),
    ],
    ['uniqueness', () => (constraints.unique ? unique() : undefined)],
    ['range', () => onColumn(rangeOf(field))],
    ['length', () => onColumn(lengthOf(field))],
    ['pattern', () => onColumn(patternOf(field))],
    ['list of values', () => onColumn(valuesOf(field))],
    ...Object.keys(constraints)
      .filter((key) => !isKnownConstraint(key))
      .map((key): Part => [`constraint “${key}”`, () => refuse('Emend has no such rule.')]),
  ];
  return parts.map(([what, translate]) => [`The ${what} of “${name}”`, translate]);
}

function keyParts(schema: Descriptor, table: NamedTable, others: readonly NamedTable[]): Part[] {
  const missingIn = (names: string[]) => {
    const lists = names.map(
      (name) => schema.fields.find((field) => field.name === name)?.missingValues ?? schema.missingValues,
    );
    const all = [...new Set(lists.flat())].filter((value) => value !== '');
    const isShared = all.every((value) => lists.every((list) => list.includes(value)));
    return isShared ? all : refuse('Its fields have different missing values, and a rule has one list.');
  };
  const unique = (names: string[], blanks: 'skip' | 'flag'): Part => [
    `The key “${names.join(', ')}”`,
    () => ({
      kind: 'unique',
      columns: names.map((name) => idOf(table, name)),
      blanks,
      missingValues: missingIn(names),
    }),
  ];
  const foreign = ({ fields, reference }: Descriptor['foreignKeys'][number]): RuleInput => {
    const named = reference.resource
      ? [table, ...others].find(({ name }) => name === reference.resource)
      : table;
    const other = named ?? refuse(`There is no table called “${reference.resource}”.`);
    if (fields.length !== reference.fields.length) refuse('Its two lists of fields differ in length.');
    const keys = fields.map((name, at) => ({
      column: idOf(table, name),
      reference: idOf(other, reference.fields[at]),
    }));
    return { kind: 'lookup', keys, missingValues: missingIn(fields) };
  };
  return [
    ...(schema.primaryKey.length > 0 ? [unique(schema.primaryKey, 'flag')] : []),
    ...schema.uniqueKeys.map((names) => unique(names, 'skip')),
    ...schema.foreignKeys.map(
      (key): Part => [`The foreign key “${key.fields.join(', ')}”`, () => foreign(key)],
    ),
  ];
}

function tableParts({ fields, fieldsMatch, missingValues }: Descriptor): Part[] {
  const parts: Part[] = [];
  if (fieldsMatch !== undefined) {
    parts.push([
      '“fieldsMatch”',
      () => refuse('Emend matches fields by header, and has no rule on which exist.'),
    ]);
  }
  if (fields.some((field) => !(field.missingValues ?? missingValues).includes(''))) {
    parts.push(['Missing values without “”', () => refuse('Emend always counts empty text as blank.')]);
  }
  return parts;
}

/**
 * The rules that a Frictionless Table Schema (version 1 or 2, already parsed from JSON) sets for the table.
 * `others` are the tables that foreign keys may name. Throws a RuleError if it is not such a schema.
 */
export function importTableSchema(
  json: unknown,
  table: NamedTable,
  others: readonly NamedTable[] = [],
): ImportedSchema {
  const schema = readDescriptor(json);
  const parts = [
    ...schema.fields.flatMap((field) =>
      fieldParts(field, field.missingValues ?? schema.missingValues, table),
    ),
    ...keyParts(schema, table, others),
    ...tableParts(schema),
  ];
  const rules: Rule[] = [];
  const omitted = parts.flatMap(([what, translate]) => {
    const reason = reasonAgainst(() => {
      const input = translate();
      if (!input) return;
      const { data, error } = ruleSchema.safeParse(input);
      rules.push(data ?? refuse(error.issues[0].message));
    });
    return reason ? { what, reason } : [];
  });
  return { rules, omitted };
}
