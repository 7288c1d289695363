import { type Rule, ruleSchema } from '@emend/rules/schema';
import { z } from 'zod';
import { column } from './fields';

/** Wherever they are in a rule, these hold a column or a list of columns. */
const COLUMN_KEYS = ['column', 'columns', 'left', 'right'];

const withColumns = <From>(rule: object, replace: (column: From) => unknown): Record<string, unknown> =>
  JSON.parse(JSON.stringify(rule), (key, value) => {
    if (!COLUMN_KEYS.includes(key)) return value;
    return Array.isArray(value) ? value.map((each) => replace(each)) : replace(value);
  });

/** The rule with a number for each column, which is its place among `titles`. */
function numbered(named: object) {
  const titles: string[] = [];
  const rule = withColumns(named, (title: string) => {
    if (!column.safeParse(title).success) return null;
    return titles.includes(title) ? titles.indexOf(title) : titles.push(title) - 1;
  });
  return { rule, titles };
}

/** A rule with titles in place of its columns' numbers. A look-up needs another table, and so cannot be one. */
export const namedRuleSchema = z.looseObject({ kind: z.string() }).superRefine((named, context) => {
  if (named.kind === 'lookup')
    return context.addIssue({
      code: 'custom',
      path: ['kind'],
      message: 'A recipe cannot hold a look-up rule.',
    });
  const { rule } = numbered(named);
  const { data, error } = ruleSchema.safeParse(rule);
  for (const { path, message } of error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
  // A misspelt limit would otherwise let everything pass.
  const keys = data ? Object.keys(rule).filter((key) => !(key in data)) : [];
  if (keys.length > 0) context.addIssue({ code: 'unrecognized_keys', keys });
});

export type NamedRule = z.output<typeof namedRuleSchema>;

/** Undefined for a look-up. */
export const nameRule = (rule: Rule, titleOf: (column: number) => string): NamedRule | undefined =>
  rule.kind === 'lookup' ? undefined : { ...withColumns(rule, titleOf), kind: rule.kind };

export function numberRule(named: NamedRule): { rule: Rule; titles: string[] } {
  const { rule, titles } = numbered(named);
  return { rule: ruleSchema.parse(rule), titles };
}
