import type { z } from 'zod';
import { authorise } from '../../access/authorise';
import { addressOf, nameCell, readSeenCells, refuseConflicts } from '../../ledger/cells';
import { writeLedger } from '../../ledger/changeset';
import { Refusal } from '../../platform/refusal';
import { areLarge, heavyWrite, offload } from '../../platform/runs/heavy-work';
import { atVersion, columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { choicesSchema, chosenOf, readConflicts, recordChoices } from './conflicts';

const schema = choicesSchema.extend(field.write);

export const settling = heavyWrite('settle-conflicts', async (context, input: z.output<typeof schema>) => {
  const { table, role } = await authorise(context, input.tableId, 'repair');
  const conflicts = await readConflicts(context, atVersion(table, input.basedOn));
  const chosen = chosenOf(conflicts, input);
  const seen = await readSeenCells(context, table, input.basedOn, chosen);
  const claims = seen.map((cell, place) => ({ ...chosen[place], ...cell }));

  return writeLedger(context, { ...input, role }, async (writer) => {
    const addresses = new Set(input.cells.length > 0 ? chosen.map(addressOf) : []);
    const stray = input.cells.find((cell) => !addresses.has(addressOf(cell)));
    if (stray) {
      const cell = nameCell({ column: columnOf(table, stray.columnId), row: stray.row });
      throw new Refusal('notFound', `${cell} is not a decided cell that changed at source.`);
    }
    if (claims.length === 0) throw new Refusal('conflict', 'There is nothing left to choose for.');
    await refuseConflicts(writer, claims);
    await recordChoices(writer, claims, input.all === undefined);
  });
});

/** A curator keeps our value or the source's, where the file in force changed cells that had been decided. */
export const settleConflicts = defineUseCase(schema, async (context, input) => {
  const { table } = await authorise(context, input.tableId, 'repair');
  return offload(context, settling, input.all !== undefined && areLarge([table]), {
    ...input,
    actor: context.actor,
  });
});
