import { randomUUID } from 'node:crypto';
import { columnsOf } from '@emend/rules';
import { counted, figure, listed } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { ALL_ROLES } from '../../access/permissions';
import { rolesByDataset } from '../../access/roles';
import { readRules } from '../../cleaning/rules/stored-rule';
import type { Column, Role } from '../../generated/client';
import { writeLedger } from '../../ledger/changeset';
import { Refusal } from '../../platform/refusal';
import { restartPrograms } from '../../platform/runs/request-run';
import type { Transaction } from '../../platform/services/database';
import { columnOf, type TableHead } from '../../platform/table/head';
import { hiddenFromOf } from '../../platform/table/visibility';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { startStandingJob } from '../jobs/standing-job';
import { hideDerived } from './hide-derived';

/** Other tables' methods may have drawn on the column, as a reference or through a look-up, and their proposals quote it. */
async function setAsideReaders(
  context: SignedInContext,
  table: TableHead,
  columns: Pick<Column, 'id' | 'tableId'>[],
  role: Role,
) {
  const others = { datasetId: table.datasetId, id: { not: table.id } };
  const rules = await readRules(context.db, { table: others });
  const lookingUp = [
    ...rules.filter(({ definition }) => columns.some(({ id }) => columnsOf(definition).includes(id))),
    ...columns,
  ].map(({ tableId }) => tableId);
  for (const { id: tableId, version: basedOn } of await context.db.table.findMany({ where: others })) {
    if (!table.isReference && !lookingUp.includes(tableId)) continue;
    await writeLedger(context, { tableId, role, basedOn, idempotencyKey: randomUUID() }, async (writer) => {
      const summary = `Changed who sees a column of ${table.name}, which this table draws on`;
      const { version } = await writer.append({ kind: 'settings', summary });
      await writer.tx.column.updateMany({ where: { tableId }, data: { hiddenSince: version } });
      await restartPrograms(writer.tx, tableId);
    });
  }
}

async function checkHideable(tx: Transaction, datasetId: string, userId: string): Promise<void> {
  const person = await tx.user.findUnique({ where: { id: userId } });
  if (!person) throw new Refusal('notFound', 'There is no such person.');
  if ((await rolesByDataset(tx, person, datasetId)).get(datasetId)?.includes('admin'))
    throw new Refusal('invalid', `${person.name} is an admin, and nothing can be hidden from an admin.`);
}

function wordVisibility(roleCount: number, personCount: number): string {
  const parts = [
    roleCount > 0 && counted(roleCount, 'role'),
    personCount > 0 && (personCount === 1 ? 'one person' : `${figure(personCount)} people`),
  ].filter((part) => part !== false);
  return parts.length > 0 ? `hidden from ${listed(parts)}` : 'open to all roles';
}

/** Protects or hides a column. It is a changeset, so that the history says who did, and when. */
export const setColumn = defineUseCase(
  z.object({
    tableId: field.id,
    columnId: field.index,
    isProtected: z.boolean(),
    hiddenFrom: z.array(z.enum(ALL_ROLES).exclude(['admin'], 'Nothing can be hidden from an admin.')),
    /** People's ids. Left out, they stay as they are. */
    hiddenFromPeople: z.array(z.string()).max(1000).optional(),
  }),
  async (context, { tableId, columnId, isProtected, ...input }) => {
    const { table, role } = await authorise(context, tableId, 'manage');
    const { title } =
      [...table.columns, ...table.removedColumns].find(({ id }) => id === columnId) ??
      columnOf(table, columnId);
    const hiddenFrom = ALL_ROLES.filter((name) => input.hiddenFrom.some((hidden) => hidden === name));
    const request = { tableId, role, basedOn: table.version, idempotencyKey: randomUUID() };
    let isVisibilityChanged = false;
    let derived: Column[] = [];
    await writeLedger(context, request, async (writer) => {
      const { tx } = writer;
      const was = await tx.column.findUniqueOrThrow({ where: { id: columnId } });
      const hiddenFromPeople = [...new Set(input.hiddenFromPeople ?? was.hiddenFromPeople)].sort();
      for (const id of hiddenFromPeople)
        if (!was.hiddenFromPeople.includes(id)) await checkHideable(tx, writer.datasetId, id);
      const visibility = wordVisibility(hiddenFrom.length, hiddenFromPeople.length);
      const summary = `Made ${title} ${isProtected ? 'protected' : 'unprotected'} and ${visibility}`;
      const { version } = await writer.append({ kind: 'settings', summary });
      // Showing it to someone further counts too: its findings may quote columns that are still hidden from them.
      isVisibilityChanged = `${hiddenFromOf({ hiddenFrom, hiddenFromPeople })}` !== `${hiddenFromOf(was)}`;
      await tx.column.update({
        where: { id: columnId },
        data: {
          isProtected,
          hiddenFrom,
          hiddenFromPeople,
          hiddenSince: isVisibilityChanged ? version : undefined,
        },
      });
      if (isProtected) await startStandingJob(tx, writer.datasetId, context.actor);
      if (!isVisibilityChanged) return;
      derived = await hideDerived(tx, table, columnId);
      // Programs at work have been shown the wrong columns, and must start again.
      await restartPrograms(tx, tableId);
    });
    if (isVisibilityChanged)
      await setAsideReaders(context, table, [{ id: columnId, tableId }, ...derived], role);
  },
);
