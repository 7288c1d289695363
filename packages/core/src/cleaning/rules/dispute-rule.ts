import { judgedColumns } from '@emend/rules';
import { valueAt } from '@emend/table';
import { z } from 'zod';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { preview } from '../../plain-words';
import { Refusal } from '../../platform/refusal';
import { checkRow } from '../../platform/table/head';
import { withTableLock } from '../../platform/table/lock-table';
import { defineUseCase, field } from '../../platform/use-case';
import { readOutcome } from './read-check';
import { readRules } from './stored-rule';
import { authoriseRule } from './visible-rules';

const MAX_CELLS = 50;

/** A curator's case against one version of a rule. */
export const disputeRule = defineUseCase(
  z.object({
    ruleId: field.id,
    number: field.index,
    note: field.text.min(1, 'Say what is wrong with the rule.'),
    cells: z.array(z.object(field.cell)).max(MAX_CELLS, `Choose at most ${MAX_CELLS} cells.`),
  }),
  async (context, { ruleId, number, note, ...input }) => {
    const { rule, ...place } = await authoriseRule(context, ruleId, 'dispute');
    const { table } = place;
    // A rule that has had its way with the table leaves no cell to point to.
    if (
      input.cells.length === 0 &&
      (await readOutcome(context, place, rule.definition)).counts?.violatingRows
    ) {
      throw new Refusal('invalid', 'Choose the cells that show why.');
    }
    const distinct = new Map(input.cells.map((cell) => [`${cell.columnId}/${cell.row}`, cell]));
    const cells = await Promise.all(
      [...distinct.values()].map(async ({ columnId, row }) => {
        checkRow(table, row);
        if (!judgedColumns(rule.definition).includes(columnId)) {
          throw new Refusal('invalid', 'Choose cells in the columns that the rule judges.');
        }
        // Kept with the dispute, as the cell may be changed before anyone answers.
        return {
          columnId,
          row,
          value: preview(valueAt((await readColumn(context, table, columnId)).current, row)),
        };
      }),
    );
    return withTableLock(context, table.id, async (tx) => {
      const [newest] = await readRules(tx, { id: ruleId });
      if (newest.isRetired) throw new Refusal('conflict', 'This rule has already been retired.');
      if (newest.number !== number) {
        throw new Refusal('conflict', 'This rule has changed since you opened it. Please look at it again.');
      }
      const { id } = await tx.dispute.create({
        data: { ruleId, number, note, cells, authorId: context.actor.id },
      });
      return { disputeId: id };
    });
  },
);
