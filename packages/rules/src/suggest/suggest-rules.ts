import type { Table } from '@emend/table';
import { sizesOf } from '@emend/table';
import { SHORTLIST } from '@emend/table/dependency-miner';
import { checkRule } from '../check/check-rule';
import { campsOf, leadingCamps } from '../check/dependency';
import { filledRows } from '../check/scope';
import { groupRows } from '../groups';
import { type Rule, type RuleOf, ruleSchema } from '../rule';
import { judgedColumns } from '../rule-columns';
import { type Columns, resolve, sourceOf } from '../source';
import { mineColumn } from './mine-column';
import { mineDependencies } from './mine-dependencies';
import { sampleColumns } from './sample';

/** All counts are of the whole table. */
export interface Suggestion {
  readonly rule: Rule;
  readonly checkedRows: number;
  /** The checked rows that follow the rule. For a dependency, those that hold their group's commonest value. */
  readonly support: number;
  /** As `checkRule` counts them, so for a dependency every row of a group that disagrees. */
  readonly violatingRows: number;
}

const FEWEST_ROWS = 10;
const MOST_SAMPLED = 20_000;
/** Each column is counted against many others, so a wide table gets a smaller sample. */
const CELL_BUDGET = 20_000_000;
const MOST_SUGGESTED = 25;
const MOST_OF_A_KIND: Partial<Record<Rule['kind'], number>> = { dependency: 12, required: 3, unique: 3 };
const MOST_OF_OTHER_KINDS = 8;

function majorityRows(rule: RuleOf<'dependency'>, source: Columns): number {
  const filled = filledRows(
    rule,
    new Uint8Array(source.rowCount).fill(1),
    judgedColumns(rule).map(source.column),
  );
  const groups = groupRows(filled, rule.left.map(source.column));
  const camps = campsOf(rule, source, groups);
  const sizes = sizesOf(camps);
  return leadingCamps(groups, camps, sizes).first.reduce(
    (sum, camp) => sum + (camp < 0 ? 0 : sizes[camp]),
    0,
  );
}

function measure(rule: Rule, source: Columns): Suggestion {
  const { checkedRows, violatingRows } = checkRule(rule, source);
  const support = rule.kind === 'dependency' ? majorityRows(rule, source) : checkedRows - violatingRows;
  return { rule, checkedRows, support, violatingRows };
}

/** Rules that the table nearly follows, best first. Columns are known by `ids`, or else by position. */
export function suggestRules(table: Table, ids: readonly number[] = [...table.columns.keys()]): Suggestion[] {
  if (table.rowCount < FEWEST_ROWS) return [];
  const source = resolve([], sourceOf(table, ids));
  const size = Math.min(
    MOST_SAMPLED,
    Math.max(200, Math.floor(CELL_BUDGET / ids.length / Math.min(ids.length, SHORTLIST))),
  );
  const columns = sampleColumns(source, ids, size);
  const sample = {
    rowCount: Math.min(size, table.rowCount),
    column: (id: number) => columns[ids.indexOf(id)],
  };
  const ranked = [...mineDependencies(columns), ...columns.flatMap(mineColumn)]
    .flatMap(({ rule: input, merit }) => {
      // A mined value may be longer than a rule can hold.
      const rule = ruleSchema.safeParse(input).data;
      // A rule that finds something is worth more than one that only guards.
      return rule ? { rule, worth: merit + (checkRule(rule, sample).violatingRows > 0 ? 0.2 : 0) } : [];
    })
    .sort((a, b) => b.worth - a.worth)
    .map(({ rule }) => rule);
  const rankInKind = (rule: Rule) => ranked.filter(({ kind }) => kind === rule.kind).indexOf(rule);
  return ranked
    .filter((rule) => rankInKind(rule) < (MOST_OF_A_KIND[rule.kind] ?? MOST_OF_OTHER_KINDS))
    .slice(0, MOST_SUGGESTED)
    .map((rule) => measure(rule, source))
    .filter(({ support, checkedRows }) => support >= 0.6 * checkedRows);
}
