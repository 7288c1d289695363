import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { pastOtherSteps, readSeenCells, refuseConflicts } from '../../ledger/cells';
import { writeLedger } from '../../ledger/changeset';
import { type CellClaim, decide } from '../../ledger/decide';
import { stateAt } from '../../ledger/snapshot/column-snapshot';
import { Refusal } from '../../platform/refusal';
import { MAX_CELLS_AT_ONCE } from '../../platform/table/view';
import { defineUseCase, field } from '../../platform/use-case';

const cellsSchema = z
  .array(
    z.object({
      ...field.cell,
      value: field.value,
      /** The writer's own last edit of the cell, which they know of although it may be newer than `basedOn`. */
      editedAt: field.index.default(0),
    }),
  )
  .min(1)
  .max(MAX_CELLS_AT_ONCE, `Change at most ${counted(MAX_CELLS_AT_ONCE, 'cell')} at once.`)
  .refine(
    (cells) => new Set(cells.map(({ columnId, row }) => `${columnId}/${row}`)).size === cells.length,
    'A cell is given twice.',
  );

/** A block that was pasted or cleared, as one changeset. A cell that has its value already is left alone, not confirmed. */
export const setCells = defineUseCase(
  z.object({ ...field.write, cells: cellsSchema }),
  async (context, { cells, ...request }) => {
    const { table, role } = await authorise(context, request.tableId, 'repair');
    const seenAt = ({ editedAt }: (typeof cells)[number]) => Math.max(request.basedOn, editedAt);
    const given: CellClaim[] = [];
    for (const version of new Set(cells.map(seenAt))) {
      const group = cells.filter((cell) => seenAt(cell) === version);
      const seen = await readSeenCells(context, table, version, group);
      given.push(...seen.map((cell, place) => ({ ...cell, rightValue: group[place].value })));
    }
    const claims = given.filter((cell) => cell.rightValue !== stateAt(cell.snapshot, cell.row).value);
    const basedOn = await pastOtherSteps(context, table, request.basedOn, given);

    return writeLedger(context, { ...request, role, basedOn }, async (writer) => {
      await refuseConflicts(writer, given);
      if (claims.length === 0) throw new Refusal('invalid', 'These cells have these values already.');
      const verb = cells.every(({ value }) => value === '') ? 'Cleared' : 'Pasted';
      const columnCount = new Set(claims.map(({ column }) => column.id)).size;
      const place = columnCount === 1 ? claims[0].column.title : counted(columnCount, 'column');
      const summary = `${verb} ${counted(claims.length, 'cell')} in ${place}`;
      await decide(writer, { kind: 'edit', summary }, { claims }, 'amongMany');
    });
  },
);
