import {
  checkRule,
  columnsOf,
  type Rule,
  RuleError,
  type RuleSource,
  checkEdit as reasonAgainst,
  titled,
} from '@emend/rules';
import { withWrites } from '@emend/table';
import { z } from 'zod';
import { heavyWork, offload } from '../../platform/runs/heavy-work';
import { checkRow, columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { isHeavy, type RulePlace } from './read-check';
import { readRuleSource } from './rule-source';
import type { StoredRule } from './stored-rule';
import { authoriseRules } from './visible-rules';
import { wordRule } from './word-rule';

const editSchema = z.object({ columnId: field.index, value: field.value });

function withEdits(
  source: RuleSource,
  row: number,
  edits: readonly z.infer<typeof editSchema>[],
): RuleSource {
  const edited = new Map(
    edits.map(({ columnId, value }) => {
      const column = source.column(columnId);
      return [columnId, column && titled(withWrites(column, [{ row, value }]), column.title)];
    }),
  );
  return { ...source, column: (id) => edited.get(id) ?? source.column(id) };
}

/** A dependency marks every row of a group that disagrees, but siding with most of them is no mistake. */
function sidesWithMost(rule: Rule, edited: () => RuleSource, row: number): boolean {
  if (rule.kind !== 'dependency') return false;
  const dissent = checkRule(rule, edited()).explain(row, rule.right)?.confidence;
  return dissent !== undefined && dissent < 0.5;
}

const schema = editSchema.extend({
  tableId: field.id,
  row: field.index,
  /** What is being written in the same row, and is not saved yet either. */
  alongside: z.array(editSchema).max(2000).default([]),
});

type Question = z.output<typeof schema> & { place: RulePlace; bearing: readonly StoredRule[] };

export const checkingEdit = heavyWork(
  'check-edit',
  async (services, { place, bearing, columnId, row, value, alongside }: Question) => {
    const saved = await readRuleSource(
      services,
      place,
      bearing.map(({ definition }) => definition),
    );
    const others = alongside.filter(
      (edit) => edit.columnId !== columnId && columnOf(place.table, edit.columnId),
    );
    const source = withEdits(saved, row, others);
    const edited = () => withEdits(source, row, [{ columnId, value }]);
    return bearing.flatMap((rule) => {
      const named = { ruleId: rule.id, name: wordRule(place.tables, rule).name };
      try {
        const reason = reasonAgainst(rule.definition, source, { column: columnId, row, value });
        return reason === undefined || sidesWithMost(rule.definition, edited, row)
          ? []
          : { ...named, reason, isChecked: true };
      } catch (error) {
        if (error instanceof RuleError) return { ...named, reason: error.message, isChecked: false };
        throw error;
      }
    });
  },
);

/** The rules that a value would break, of those that the actor can see. It is a warning, and forbids nothing. */
export const checkEdit = defineUseCase(schema, async (context, edit) => {
  const { rules, table, tables } = await authoriseRules(context, edit.tableId, 'browse');
  const { id } = columnOf(table, edit.columnId);
  checkRow(table, edit.row);
  const bearing = rules.filter((rule) => !rule.isRetired && columnsOf(rule.definition).includes(id));
  const hasHeavy = bearing.some(({ definition }) => isHeavy(tables, definition));
  return offload(context, checkingEdit, hasHeavy, { ...edit, place: { table, tables }, bearing });
});
