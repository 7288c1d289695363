import type { Rule, RuleOf } from '../rule';
import { judgedColumns } from '../rule-columns';
import { typeTest, type ValueType } from '../value-type';
import { type FieldType, fieldTypeOf, valueTypeOf } from './field-type';
import { headerOf, type NamedTable, NotCarried, reasonAgainst } from './named-table';

interface Field extends FieldType {
  name: string;
  missingValues?: string[];
  constraints?: Record<string, string | number | boolean | string[]>;
}

interface TableSchema {
  $schema: string;
  fields: Field[];
  primaryKey?: string[];
  uniqueKeys?: string[][];
  foreignKeys?: { fields: string[]; reference: { resource?: string; fields: string[] } }[];
}

export interface ExportedSchema {
  readonly schema: TableSchema;
  /** The rules that it does not hold, by their index, in order. */
  readonly omitted: readonly { readonly index: number; readonly reason: string }[];
}

/** RE2's flags, special groups, lazy repeats, named classes and escapes that XML Schema lacks. */
const hasOwnSyntax = (pattern: string): boolean =>
  /\(\?|[*+?]\?|\[:|\\/.test(pattern.replace(/\\[-nrtdDsSwWpP\\|.?*+(){}[\]^]/g, 'x'));

const ONE_OF_A_KIND = 'A field holds one rule of each kind, and this one has another.';
/** The constraints that make up one rule between them. */
const LIMITS: Partial<Record<Rule['kind'], RegExp>> = { range: /imum$/, length: /Length$/ };

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function setType(field: Field, as: ValueType): void {
  if (field.type && !isSame(fieldTypeOf(valueTypeOf(field) ?? as), fieldTypeOf(as))) {
    throw new NotCarried('A field has one type, and another rule gives this one a different type.');
  }
  Object.assign(field, fieldTypeOf(as));
}

function setText(field: Field): void {
  field.type ??= 'string';
  if (field.type !== 'string')
    throw new NotCarried('Table Schema allows this only on text, not on numbers or dates.');
}

function constrain(
  field: Field,
  name: string,
  value: string | number | boolean | string[] | undefined,
): void {
  if (value === undefined) return;
  field.constraints ??= {};
  if (!isSame(field.constraints[name] ?? value, value)) throw new NotCarried(ONE_OF_A_KIND);
  field.constraints[name] = value;
}

function addToField(rule: Extract<Rule, { column: number }>, field: Field): void {
  if (rule.kind === 'type' || rule.kind === 'range') setType(field, rule.as);
  if (rule.kind === 'pattern' || rule.kind === 'length') setText(field);
  if (Object.keys(field.constraints ?? {}).some((name) => LIMITS[rule.kind]?.test(name))) {
    throw new NotCarried(ONE_OF_A_KIND);
  }
  if (rule.kind === 'range') {
    const limit = (name: string, value?: string) =>
      constrain(field, name, isPlainNumber(rule.as, value) ? Number(value) : value);
    limit(rule.min?.exclusive ? 'exclusiveMinimum' : 'minimum', rule.min?.value);
    limit(rule.max?.exclusive ? 'exclusiveMaximum' : 'maximum', rule.max?.value);
  } else if (rule.kind === 'length') {
    constrain(field, 'minLength', rule.min);
    constrain(field, 'maxLength', rule.max);
  } else if (rule.kind === 'pattern') {
    if (hasOwnSyntax(rule.pattern)) throw new NotCarried('The pattern uses syntax that Table Schema lacks.');
    constrain(field, 'pattern', rule.pattern);
  } else if (rule.kind === 'allowedValues') {
    const as = valueTypeOf(field);
    if (as && !rule.values.every(typeTest(as)))
      throw new NotCarried('Some values are not of the field’s type.');
    constrain(field, 'enum', rule.values);
  }
}

const isPlainNumber = (as: RuleOf<'range'>['as'], value?: string): boolean =>
  as.format === '1234.5' && String(Number(value)) === value;

function addKey(rule: RuleOf<'unique'>, fields: Field[], schema: TableSchema): void {
  const names = fields.map(({ name }) => name);
  if (rule.blanks === 'flag' && !schema.primaryKey) schema.primaryKey = names;
  else if (fields.length === 1) constrain(fields[0], 'unique', true);
  else schema.uniqueKeys = [...(schema.uniqueKeys ?? []), names];
}

function addForeignKey(rule: RuleOf<'lookup'>, schema: TableSchema, tables: readonly NamedTable[]): void {
  if (rule.agree.length > 0)
    throw new NotCarried('A foreign key cannot say that further columns must agree.');
  const other = tables.find(({ columns }) => columns.some(({ id }) => id === rule.keys[0].reference));
  if (!other) throw new NotCarried('The table that it looks values up in no longer exists.');
  const fields = rule.keys.map(({ column }) => headerOf(tables[0], column));
  const reference = {
    ...(other !== tables[0] && { resource: other.name }),
    fields: rule.keys.map((pair) => headerOf(other, pair.reference)),
  };
  schema.foreignKeys = [...(schema.foreignKeys ?? []), { fields, reference }];
}

/** A copy with the rule in it, so that one which is refused half-way leaves nothing behind. */
function withRule(before: TableSchema, rule: Rule, tables: readonly NamedTable[]): TableSchema {
  if (rule.kind === 'comparison' || rule.kind === 'dependency' || rule.kind === 'denial') {
    throw new NotCarried('Table Schema has no rule of this kind.');
  }
  if (rule.where.length > 0) throw new NotCarried('Table Schema has no row conditions.');
  const schema = { ...before, fields: [...before.fields] };
  const fields = judgedColumns(rule).map((id) => {
    const header = headerOf(tables[0], id);
    const at = schema.fields.findIndex(({ name }) => name === header);
    schema.fields[at] = structuredClone(schema.fields[at]);
    return schema.fields[at];
  });
  const missingValues = [...new Set(['', ...rule.missingValues])];
  for (const field of fields) {
    field.missingValues ??= missingValues;
    if (!isSame(field.missingValues.toSorted(), missingValues.toSorted())) {
      throw new NotCarried(
        'A field has one list of missing values, and another rule gives it a different list.',
      );
    }
  }
  if (rule.kind === 'unique') addKey(rule, fields, schema);
  else if (rule.kind === 'lookup') addForeignKey(rule, schema, tables);
  else addToField(rule, fields[0]);
  const isPrimaryKey = schema.primaryKey !== before.primaryKey;
  if (rule.blanks === 'flag' && !isPrimaryKey) for (const field of fields) constrain(field, 'required', true);
  return schema;
}

/** A Frictionless Table Schema (version 2) for the table. `others` are the tables that look-ups may read. */
export function exportTableSchema(
  rules: readonly Rule[],
  table: NamedTable,
  others: readonly NamedTable[] = [],
): ExportedSchema {
  let schema: TableSchema = {
    $schema: 'https://datapackage.org/profiles/2.0/tableschema.json',
    fields: table.columns.map(({ header }) => ({ name: header })),
  };
  // A field's type decides which constraints it can have, so types go in first.
  const turnOf = ({ kind }: Rule) => (kind === 'type' ? 0 : kind === 'range' ? 1 : 2);
  const omitted = [...rules.entries()]
    .sort(([, a], [, b]) => turnOf(a) - turnOf(b))
    .flatMap(([index, rule]) => {
      const reason = reasonAgainst(() => {
        schema = withRule(schema, rule, [table, ...others]);
      });
      return reason ? { index, reason } : [];
    });
  for (const field of schema.fields) if (field.missingValues?.length === 1) delete field.missingValues;
  return { schema, omitted: omitted.sort((a, b) => a.index - b.index) };
}
