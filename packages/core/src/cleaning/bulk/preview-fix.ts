import { z } from 'zod';
import { previewChange } from '../../plain-words';
import { heavyWork, offload } from '../../platform/runs/heavy-work';
import { atVersion, columnOf, type TableHead } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import type { StoredRule } from '../rules/stored-rule';
import { authoriseRules } from '../rules/visible-rules';
import { countCells, fixRequestSchema, isHeavy, keyOf, planFix } from './plan-fix';
import { readRuleWarnings } from './rule-warnings';
import { readScope, type Scope } from './view-values';

const schema = fixRequestSchema.extend({ offset: field.index.default(0), limit: z.int().min(0).max(500) });

type Question = z.output<typeof schema> & { scope: Scope; tables: TableHead[]; rules: readonly StoredRule[] };

export const previewing = heavyWork('preview-fix', async (services, question: Question) => {
  const { scope, rules, offset, limit } = question;
  const { table } = scope;
  const { groups, chosen, columns, rewriter, digest } = await planFix(services, scope, question);
  const tables = question.tables.map((head) => (head.id === table.id ? table : head));
  return {
    digest,
    title: rewriter.title,
    cellCount: countCells(chosen),
    groupCount: groups.length,
    groups: groups.slice(offset, offset + limit).map((group) => ({
      key: keyOf(group),
      columnId: group.columnId,
      columnTitle: columnOf(table, group.columnId).title,
      count: group.rows.length,
      ...previewChange(group.before, group.after),
    })),
    protectedTitles: columns.filter(({ isProtected }) => isProtected).map(({ title }) => title),
    warnings: await readRuleWarnings(services, { table, tables }, rules, chosen),
  };
});

/** A page of what a fix would change, by distinct value, and the totals without the groups that are unticked. */
export const previewFix = defineUseCase(schema, async (context, input) => {
  const { rules, tables, table } = await authoriseRules(context, input.tableId, 'repair');
  const scope = await readScope(context, atVersion(table, input.basedOn), input.view);
  return offload(context, previewing, isHeavy(scope, input.fix), { ...input, scope, tables, rules });
});
