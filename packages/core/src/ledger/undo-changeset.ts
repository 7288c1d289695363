import { z } from 'zod';
import { authorise } from '../access/authorise';
import { roleFor } from '../access/permissions';
import { Refusal } from '../platform/refusal';
import { whereInForce, whereStanding } from '../platform/table/in-force';
import { defineUseCase, field, type SignedInContext } from '../platform/use-case';
import { type LedgerWriter, writeLedger } from './changeset';
import { readChangeset, readLabel, retract, UNDOABLE_KINDS } from './retract';

const schema = z.object({
  tableId: field.id,
  version: field.index.optional(),
  idempotencyKey: field.idempotencyKey,
});

async function retractFound(
  context: SignedInContext,
  { tableId, version, idempotencyKey }: z.output<typeof schema>,
  verb: 'undo' | 'redo',
  find: (writer: LedgerWriter) => Promise<number | undefined>,
) {
  const { table, roles, role: ownRole } = await authorise(context, tableId, 'undoOwn');
  const own = { tableId, version, authorId: context.actor.id, NOT: { kind: 'program' as const } };
  const isOwn = version === undefined || (await context.db.changeset.count({ where: own })) > 0;
  const role = isOwn ? ownRole : (roleFor('undoAny', roles) ?? ownRole);
  return writeLedger(context, { tableId, role, basedOn: table.version, idempotencyKey }, async (writer) => {
    const found = await find(writer);
    if (found === undefined) throw new Refusal('conflict', `There is nothing to ${verb}.`);
    await retract(writer, { table, roles }, { version: found });
  });
}

/** The author's latest change, short of a file. */
async function findLatest({ tx, request: { tableId, authorId } }: LedgerWriter, where = {}) {
  const kind = { in: UNDOABLE_KINDS.filter((kind) => kind !== 'program') };
  const latest = await tx.changeset.findFirst({
    where: { tableId, authorId, kind, ...where },
    orderBy: { version: 'desc' },
  });
  return latest?.version;
}

/** The author's latest undo since their last new work, short of a file's. */
async function findLatestUndo(writer: LedgerWriter) {
  const { tableId, authorId } = writer.request;
  const version = { gt: await findLatest(writer) };
  const undos = await writer.tx.changeset.findMany({
    where: { ...whereStanding(), tableId, authorId, version, undone: { kind: { in: UNDOABLE_KINDS } } },
    orderBy: { version: 'desc' },
    include: { undone: true },
  });
  for (const { version, undone } of undos) {
    // A label that made way for a later one was not undone by choice.
    const label = undone?.labelledRow == null ? null : await readLabel(writer, undone.labelledRow);
    if (!label || label.version < (undone?.version ?? 0)) return version;
  }
}

/** Takes back one changeset and keeps all later work. With no version, it is the actor's latest. */
export const undoChangeset = defineUseCase(schema, (context, input) =>
  retractFound(context, input, 'undo', async (writer) => input.version ?? findLatest(writer, whereInForce())),
);

/** Brings back a changeset that was undone, in its old place in the order. With no version, the actor's latest. */
export const redoChangeset = defineUseCase(schema, (context, input) =>
  retractFound(context, input, 'redo', async (writer) => {
    if (input.version === undefined) return findLatestUndo(writer);
    const changeset = await readChangeset(writer, input.version);
    return changeset?.undone ? undefined : changeset?.undos.at(0)?.version;
  }),
);
