import { TYPE_NAMES } from '@emend/values/settings';
import { z } from 'zod';
import { column, value } from './fields';
import { namedRuleSchema } from './named-rule';
import { stepSchema } from './step';

export const RECIPE_FORMAT = 'emend-recipe';
export const RECIPE_VERSION = 1;

export const recipeSchema = z.strictObject({
  format: z.literal(RECIPE_FORMAT),
  formatVersion: z.literal(RECIPE_VERSION),
  steps: z.array(z.strictObject({ title: z.string(), isOff: z.literal(true).optional(), step: stepSchema })),
  /** What the columns hold once the steps have run. */
  types: z.array(z.strictObject({ column, type: z.enum(TYPE_NAMES), style: value.optional() })).default([]),
  rules: z.array(namedRuleSchema).default([]),
});

export type Recipe = z.output<typeof recipeSchema>;
