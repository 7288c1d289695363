import { z } from 'zod';
import { authorise } from '../access/authorise';
import { roleFor } from '../access/permissions';
import { Refusal } from '../platform/refusal';
import { areLarge, heavyWrite, offload } from '../platform/runs/heavy-work';
import { whereInForce, whereStanding } from '../platform/table/in-force';
import { defineUseCase, field, type SignedInContext } from '../platform/use-case';
import { writeLedger } from './changeset';
import { type Ledger, readChangeset, readLabel, retract, UNDOABLE_KINDS } from './retract';

const schema = z.object({
  tableId: field.id,
  version: field.index.optional(),
  idempotencyKey: field.idempotencyKey,
});

type Request = z.output<typeof schema> & {
  verb: 'undo' | 'redo';
  /** Its target, which holds as long as the table is `at` this version. */
  found?: { version: number; at: number };
};
type Search = Ledger & { authorId: string };

/** The author's latest change, short of a file. */
async function findLatest({ tx, table: { id: tableId }, authorId }: Search, where = {}) {
  const kind = { in: UNDOABLE_KINDS.filter((kind) => kind !== 'program') };
  const latest = await tx.changeset.findFirst({
    where: { tableId, authorId, kind, ...where },
    orderBy: { version: 'desc' },
  });
  return latest?.version;
}

/** The author's latest undo since their last new work, short of a file's. */
async function findLatestUndo(search: Search) {
  const { table, authorId } = search;
  const version = { gt: await findLatest(search) };
  const undos = await search.tx.changeset.findMany({
    where: {
      ...whereStanding(),
      tableId: table.id,
      authorId,
      version,
      undone: { kind: { in: UNDOABLE_KINDS } },
    },
    orderBy: { version: 'desc' },
    include: { undone: true },
  });
  for (const { version, undone } of undos) {
    // A label that made way for a later one was not undone by choice.
    const label = undone?.labelledRow == null ? null : await readLabel(search, undone.labelledRow);
    if (!label || label.version < (undone?.version ?? 0)) return version;
  }
}

async function findTarget(search: Search, { verb, version }: Request): Promise<number | undefined> {
  if (verb === 'undo') return version ?? findLatest(search, whereInForce());
  if (version === undefined) return findLatestUndo(search);
  const changeset = await readChangeset(search, version);
  return changeset?.undone ? undefined : changeset?.undos.at(0)?.version;
}

/** The key makes a second attempt harmless. */
export const retracting = heavyWrite('retract', async (context, request: Request) => {
  const { actor } = context;
  const { tableId, version, idempotencyKey, verb } = request;
  const { table, roles, role: ownRole } = await authorise(context, tableId, 'undoOwn');
  const own = { tableId, version, authorId: actor.id, NOT: { kind: 'program' as const } };
  const isOwn = version === undefined || (await context.db.changeset.count({ where: own })) > 0;
  const role = isOwn ? ownRole : (roleFor('undoAny', roles) ?? ownRole);
  return writeLedger(context, { tableId, role, basedOn: table.version, idempotencyKey }, async (writer) => {
    const found =
      request.found?.at === writer.version
        ? request.found.version
        : await findTarget({ tx: writer.tx, table, authorId: actor.id }, request);
    if (found === undefined) throw new Refusal('conflict', `There is nothing to ${verb}.`);
    await retract(writer, { table, roles }, { version: found });
  });
});

/** So many decisions are taken back before a worker would have begun. */
const FEW_DECISIONS = 2000;

/** To take back a step, or a file, may be to run the recipe again on the whole table. */
async function isHeavy(search: Search, version?: number): Promise<boolean> {
  const target = version === undefined ? null : await readChangeset(search, version);
  if (!target) return false;
  const { kind, tableId } = target.undone ?? target;
  if (kind === 'step' || kind === 'import') return true;
  return (
    (await search.tx.decision.count({ where: { tableId, version }, take: FEW_DECISIONS })) === FEW_DECISIONS
  );
}

async function retractFound(context: SignedInContext, request: Request) {
  const { db, actor } = context;
  const { table } = await authorise(context, request.tableId, 'undoOwn');
  const search = { tx: db, table, authorId: actor.id };
  const version = areLarge([table]) ? await findTarget(search, request) : undefined;
  const found = version === undefined ? undefined : { version, at: table.version };
  return offload(context, retracting, await isHeavy(search, version), { ...request, found, actor });
}

/** Takes back one changeset and keeps all later work. With no version, it is the actor's latest. */
export const undoChangeset = defineUseCase(schema, (context, input) =>
  retractFound(context, { ...input, verb: 'undo' }),
);

/** Brings back a changeset that was undone, in its old place in the order. With no version, the actor's latest. */
export const redoChangeset = defineUseCase(schema, (context, input) =>
  retractFound(context, { ...input, verb: 'redo' }),
);
