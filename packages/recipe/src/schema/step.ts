import { examplesSchema, fixSchema } from '@emend/fixes';
import { TYPE_NAMES } from '@emend/values/settings';
import { z } from 'zod';
import { column, columns, MAX_COLUMNS, newName, separator, text, value } from './fields';
import { where } from './where';

/** With no `into`, the step changes its own column. */
const into = newName.optional();

const splitBySchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('separator'), separator: separator.min(1, 'Give a separator.') }),
  /** Its groups are the parts. With none, it is the separator. */
  z.strictObject({ kind: z.literal('pattern'), pattern: text(1000, 'A pattern').min(1, 'Give a pattern.') }),
  /** For each new column, some examples and the key of a rule that they teach. */
  z.strictObject({
    kind: z.literal('example'),
    parts: z.array(z.strictObject({ examples: examplesSchema, rule: z.string() })).min(1),
  }),
]);

/** Which value a merged record keeps. All but `first` pass over blanks. */
export const MERGE_RULES = [
  'commonest',
  'first',
  'firstFilled',
  'lastFilled',
  'longest',
  'highest',
  'lowest',
  'sum',
  'list',
] as const;

const COLUMN_STEPS = [
  z.strictObject({ kind: z.literal('rename'), column, to: newName }),
  /** These come first, in this order, and the others keep theirs. */
  z.strictObject({ kind: z.literal('reorder'), columns }),
  z.strictObject({ kind: z.literal('removeColumns'), columns }),
  z.strictObject({ kind: z.literal('duplicate'), column, into: newName, where }),
  /** The last column takes what is left over, so nothing is lost. */
  z.strictObject({
    kind: z.literal('split'),
    column,
    by: splitBySchema,
    into: z.array(newName).min(1).max(MAX_COLUMNS),
    keepsSource: z.boolean().default(false),
    where,
  }),
  z.strictObject({
    kind: z.literal('merge'),
    columns,
    separator,
    into: newName,
    keepsSource: z.boolean().default(false),
    where,
  }),
  z.strictObject({
    kind: z.literal('convert'),
    column,
    type: z.enum(TYPE_NAMES),
    /** One value in the style to write. */
    style: value,
    /** One value in the style that settles a doubt, such as whether the day or the month comes first. */
    readsLike: value.optional(),
    into,
    where,
  }),
  z.strictObject({ kind: z.literal('fillDown'), columns, where }),
  /** It holds its own copy of the other table, so that it runs anywhere. */
  z.strictObject({
    kind: z.literal('lookUp'),
    keys: columns,
    into: z.array(newName).min(1).max(MAX_COLUMNS),
    table: z.string(),
    /** A value for each of `keys`, and then for each of `into`. */
    rows: z.array(z.array(value)),
    where,
  }),
  z.strictObject({ kind: z.literal('formula'), formula: text(5000, 'A formula'), column, into, where }),
] as const;

const ROW_STEPS = [
  z.strictObject({ kind: z.literal('removeRows'), where }),
  z.strictObject({ kind: z.literal('addRow'), cells: z.array(z.strictObject({ column, value })) }),
  /** A row for each item, with a copy of the other cells. */
  z.strictObject({ kind: z.literal('splitRows'), column, separator: separator.min(1), where }),
  /** Joins neighbouring rows that are the same in `keys`, or with none, in all the other columns. */
  z.strictObject({ kind: z.literal('joinRows'), column, separator, keys: columns.optional(), where }),
  /** Rows that are the same in `keys` become the first of them. */
  z.strictObject({
    kind: z.literal('mergeRows'),
    keys: columns,
    otherwise: z.enum(MERGE_RULES).default('commonest'),
    rules: z.array(z.strictObject({ column, keep: z.enum(MERGE_RULES) })).default([]),
    where,
  }),
] as const;

/** These change the table that cells' decisions are made on. */
export const shapeStepSchema = z.discriminatedUnion('kind', [...COLUMN_STEPS, ...ROW_STEPS]);

export const MAX_STYLE_EXAMPLES = 20;

/** These repair cells. Each of their writes is in the ledger, and can be validated. */
const repairStepSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('fix'),
    columns,
    fix: fixSchema,
    /** These values stay as they are. */
    except: z.array(z.strictObject({ column, values: z.array(value) })).optional(),
    where,
  }),
  z.strictObject({
    kind: z.literal('style'),
    column,
    type: z.enum(TYPE_NAMES),
    /** One value in the style to write. Text has none, and only loses its stray spaces. */
    style: value,
    /** Values and what they become, which settle what the type leaves open. */
    examples: z
      .array(z.tuple([value, value]))
      .max(MAX_STYLE_EXAMPLES)
      .optional(),
    /** Values of these shapes are left for a person. */
    except: z.array(value).optional(),
    where,
  }),
  z.strictObject({ kind: z.literal('map'), column, pairs: z.array(z.tuple([value, value])), where }),
]);

export const stepSchema = z.discriminatedUnion('kind', [
  ...shapeStepSchema.options,
  ...repairStepSchema.options,
]);

export type ShapeStep = z.output<typeof shapeStepSchema>;
export type RepairStep = z.output<typeof repairStepSchema>;
export type Step = ShapeStep | RepairStep;
export type StepOf<Kind extends Step['kind']> = Extract<Step, { kind: Kind }>;

export const isShapeStep = (step: Step): step is ShapeStep =>
  shapeStepSchema.options.some(({ shape }) => shape.kind.value === step.kind);
