import { z } from 'zod';
import { preview } from '../../plain-words';
import { columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseRules } from '../rules/rule-sight';
import { countCells, fixRequestSchema, keyOf, planFix } from './plan-fix';
import { readRuleWarnings } from './rule-warnings';

const CONTEXT_LENGTH = 60;
const HALF_A_CHARACTER = /^\p{Surrogate}/u;

/** Long values are shown from just before their first difference, or both sides could look the same. */
function excerpts(before: string, after: string) {
  let same = 0;
  if (preview(before) !== before || preview(after) !== after) while (before[same] === after[same]) same++;
  const cut = (value: string) =>
    preview(
      same > CONTEXT_LENGTH ? `…${value.slice(same - CONTEXT_LENGTH).replace(HALF_A_CHARACTER, '')}` : value,
    );
  return { before: cut(before), after: cut(after) };
}

/** A page of what a fix would change, by distinct value, and the totals without the groups that are unticked. */
export const previewFix = defineUseCase(
  fixRequestSchema.extend({ offset: field.index.default(0), limit: z.int().min(0).max(500) }),
  async (context, { offset, limit, ...request }) => {
    const { rules, tables, table: newest } = await authoriseRules(context, request.tableId, 'repair');
    const { table, groups, chosen, columns, rewriter, digest } = await planFix(context, newest, request);
    const place = { table, tables: tables.map((head) => (head.id === table.id ? table : head)) };
    return {
      digest,
      title: rewriter.title,
      cellCount: countCells(chosen),
      groupCount: groups.length,
      groups: groups.slice(offset, offset + limit).map((group) => ({
        key: keyOf(group),
        columnTitle: columnOf(table, group.columnId).title,
        count: group.rows.length,
        ...excerpts(group.before, group.after),
      })),
      protectedTitles: columns.filter(({ isProtected }) => isProtected).map(({ title }) => title),
      warnings: await readRuleWarnings(context, place, rules, chosen),
    };
  },
);
