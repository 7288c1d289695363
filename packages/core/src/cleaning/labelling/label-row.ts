import { valueAt } from '@emend/table';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { refuseConflicts } from '../../ledger/cells';
import { writeLedger } from '../../ledger/changeset';
import { copyLabel } from '../../ledger/copy-label';
import { type CellClaim, decide } from '../../ledger/decide';
import { readLabel, retract } from '../../ledger/retract';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import { checkPresent } from '../../ledger/snapshot/present-rows';
import { Refusal } from '../../platform/refusal';
import { atVersion, columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { closeTask } from './tasks';

const cellLabelSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['right', 'wrong', 'unsure']) }),
  z.object({ kind: z.literal('corrected'), value: field.value }),
]);

/** Stores a label, in place of the row's earlier one, applies its corrections and leases the next row. */
export const labelRow = defineUseCase(
  z.object({
    tableId: field.id,
    row: field.index,
    cells: z.array(cellLabelSchema),
    /** Those that `cells` are about. Left out, they are all, in the order that they had at `basedOn`. */
    columnIds: z.array(field.index).optional(),
    /** The columns in which the person was shown a doubt. Saving settles those. */
    settles: z.array(field.index).default([]),
    basedOn: field.index,
    idempotencyKey: field.idempotencyKey,
  }),
  async (context, input) => {
    const { tableId, row, cells } = input;
    const { actor } = context;
    const { table, role, roles } = await authorise(context, tableId, 'label');
    await checkPresent(context, table, row);
    const seen = atVersion(table, input.basedOn);
    const columns = input.columnIds?.map((id) => columnOf(seen, id)) ?? seen.columns;
    if (cells.length !== seen.columns.length || new Set(columns).size !== cells.length) {
      throw new Refusal(
        'invalid',
        `A label needs an answer for each of ${counted(seen.columns.length, 'column')}.`,
      );
    }
    const snapshots = await readColumns(context, { ...seen, columns });
    const inRow = columns.map((column, position) => ({ column, row, snapshot: snapshots[position] }));
    const claims = inRow.flatMap((cell, position): CellClaim[] => {
      const label = cells[position];
      if (label.kind === 'unsure') return [];
      if (label.kind === 'wrong') return [cell];
      return [
        {
          ...cell,
          rightValue: label.kind === 'corrected' ? label.value : valueAt(cell.snapshot.imported, row),
        },
      ];
    });
    const errors = claims.filter(
      ({ rightValue, snapshot }) => rightValue !== valueAt(snapshot.imported, row),
    );
    const summary = `Labelled row ${row + 1}: ${errors.length === 0 ? 'no errors' : counted(errors.length, 'error')}`;

    return writeLedger(context, { ...input, role }, async (writer) => {
      await refuseConflicts(writer, inRow);
      const earlier = await readLabel(writer, row);
      if (earlier) await retract(writer, { table, roles }, { replacedLabel: earlier });
      const fields = {
        kind: 'label' as const,
        labelledRow: row,
        summary,
        replaces: earlier?.version,
        settledColumnIds: [...new Set([...(earlier?.settledColumnIds ?? []), ...input.settles])],
      };
      const changeset = await decide(writer, fields, { claims }, 'typed');
      // What the earlier label said of columns that this curator cannot see still stands.
      if (earlier && table.hiddenColumns.length > 0) {
        await copyLabel(
          writer,
          changeset,
          earlier.version,
          table.columns.map(({ id }) => id),
        );
      }
      await closeTask(writer.tx, { tableId, row, assigneeId: actor.id }, 'done');
    });
  },
);
