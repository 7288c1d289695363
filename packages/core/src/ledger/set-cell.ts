import { valueAt } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../access/authorise';
import { readColumn } from '../snapshot/column-snapshot';
import { atVersion, checkRow, columnOf } from '../snapshot/head';
import { defineUseCase, field } from '../use-case';
import { recordClaims, refuseConflicts } from './cell-claims';
import { writeLedger } from './changeset';

/** A person gives a cell's right value. That confirms the cell if it is the value there, and repairs it if not. */
export const setCell = defineUseCase(
  z.object({
    tableId: field.id,
    columnId: field.index,
    row: field.index,
    value: field.value,
    basedOn: field.index,
    idempotencyKey: field.idempotencyKey,
  }),
  async (context, input) => {
    const { row, value } = input;
    const { table } = await authorise(context, input.tableId, 'browse');
    checkRow(table, row);
    const column = columnOf(table, input.columnId);
    const snapshot = await readColumn(context, atVersion(table, input.basedOn), column.id);
    const confirms = value === valueAt(snapshot.current, row);
    const { role } = await authorise(context, table.id, confirms ? 'confirm' : 'repair');

    return writeLedger(context, { ...input, role }, async (writer) => {
      const claims = [{ column, snapshot, rightValue: value }];
      await refuseConflicts(writer, input, claims);
      const summary = `${confirms ? 'Confirmed' : 'Edited'} ${column.title} in row ${row + 1}`;
      const changeset = await writer.append({ kind: 'edit', summary });
      await recordClaims(writer, changeset, { author: context.actor, row }, claims);
      await writer.relearn();
    });
  },
);
