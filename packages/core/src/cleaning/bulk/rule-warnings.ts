import { columnsOf, type Rule, type RuleCheck, RuleError, type RuleSource, titled } from '@emend/rules';
import { groupBy, withWrites } from '@emend/table';
import type { Services } from '../../platform/services/services';
import { type RulePlace, readCheck, tryCheck } from '../rules/read-check';
import { readRuleSource } from '../rules/rule-source';
import type { StoredRule } from '../rules/stored-rule';
import { wordRule } from '../rules/word-rule';
import type { Group } from './plan-fix';

function withGroups(source: RuleSource, groups: readonly Group[]): RuleSource {
  const edited = new Map(
    Array.from(
      groupBy(groups, ({ columnId }) => columnId),
      ([id, inColumn]) => {
        const column = source.column(id);
        const writes = () =>
          inColumn.flatMap(({ rows, after }) => rows.map((row) => ({ row, value: after })));
        return [id, column && titled(withWrites(column, writes()), column.title)];
      },
    ),
  );
  return { ...source, column: (id) => edited.get(id) ?? source.column(id) };
}

/** Why a row breaks the rule. A dependency marks every row of a group that disagrees, but siding with most is no mistake. */
function reasonIn(rule: Rule, { cells, explain }: RuleCheck, row: number): string | undefined {
  if (rule.kind === 'dependency') {
    const violation = explain(row, rule.right);
    return violation && violation.confidence >= 0.5 ? violation.reason : undefined;
  }
  for (const columnId of cells.keys()) {
    const violation = explain(row, columnId);
    if (violation) return violation.reason;
  }
}

/** For each rule, the changed rows that keep it now and would then break it. Like an edit's warnings, these forbid nothing. */
export async function readRuleWarnings(
  services: Services,
  place: RulePlace,
  rules: readonly StoredRule[],
  groups: readonly Group[],
) {
  const warnings: { ruleId: string; name: string; rowCount: number; reason: string }[] = [];
  for (const rule of rules) {
    const { definition } = rule;
    const columnIds = columnsOf(definition);
    const bearing = groups.filter(({ columnId }) => columnIds.includes(columnId));
    if (rule.isRetired || bearing.length === 0) continue;
    const named = { ruleId: rule.id, name: wordRule(place.tables, rule).name };
    const before = await readCheck(services, place, definition);
    if (before instanceof RuleError) {
      warnings.push({ ...named, rowCount: 0, reason: before.message });
      continue;
    }
    const after = tryCheck(
      definition,
      withGroups(await readRuleSource(services, place, [definition]), bearing),
    );
    if (after instanceof RuleError) {
      warnings.push({ ...named, rowCount: 0, reason: after.message });
      continue;
    }
    const broken = [...new Set(bearing.flatMap(({ rows }) => rows))].filter(
      (row) => reasonIn(definition, after, row) && !reasonIn(definition, before, row),
    );
    const reason = broken.length > 0 && reasonIn(definition, after, broken[0]);
    if (reason) warnings.push({ ...named, rowCount: broken.length, reason });
  }
  return warnings;
}
