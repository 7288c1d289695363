import { type Action, PERMISSIONS, roleFor } from '../access/permissions';
import { mayQuoteHidden } from '../access/withheld';
import type { Changeset, Role } from '../generated/client';
import { Refusal } from '../platform/refusal';
import type { TableHead } from '../platform/table/head';
import { whereInForce, whereStanding } from '../platform/table/in-force';
import type { LedgerWriter } from './changeset';
import { readHiddenVersions } from './hidden-versions';
import { type NewDecision, recordDecisions } from './record';
import { refuseBreakingLoads } from './refuse-breaking-loads';

/** The table as the person sees it, and their roles. */
interface Retractor {
  readonly table: TableHead;
  readonly roles: readonly Role[];
}

export const UNDOABLE_KINDS = [
  'label',
  'edit',
  'review',
  'report',
  'verdict',
  'program',
  'link',
  'step',
] satisfies Changeset['kind'][];

/** A table's first file is what there is to go back to. */
export const isUndoable = ({ kind, version }: Changeset): boolean =>
  kind === 'import' ? version > 1 : UNDOABLE_KINDS.some((undoable) => undoable === kind);

/** The one permission: why this person may not take back a changeset or, given its undo, bring it back. */
export function objectionTo(
  { table, roles }: Retractor,
  actorId: string,
  { original, undo, touchesHidden }: { original: Changeset; undo?: Changeset; touchesHidden: boolean },
): string | undefined {
  // What a job did in its starter's name is not their own.
  const isOwn = (undo ?? original).authorId === actorId && original.kind !== 'program';
  // A redo makes the change again, which takes the role that it was made in.
  const hasLostRole = undo && original.authorId === actorId && !roles.includes(original.role);
  const needed: Action[] = [isOwn && !hasLostRole ? 'undoOwn' : 'undoAny'];
  if (original.kind === 'import') needed.push(table.isReference ? 'writeRules' : 'manage');
  const lacking = needed.find((action) => !roleFor(action, roles));
  if (lacking) return `Your role does not let you ${PERMISSIONS[lacking].verb}.`;
  if (original.kind === 'import' ? table.hiddenColumns.length > 0 : touchesHidden)
    return 'That change touches a column that is hidden from you.';
}

async function authoriseRetraction(
  writer: LedgerWriter,
  by: Retractor,
  originals: readonly Changeset[],
  undo?: Changeset,
) {
  const hidden = await readHiddenVersions(
    writer.tx,
    by.table,
    originals.map(({ version }) => version),
  );
  for (const original of originals) {
    const touchesHidden = hidden.has(original.version);
    const objection = objectionTo(by, writer.request.authorId, { original, undo, touchesHidden });
    if (objection) throw new Refusal('forbidden', objection);
  }
}

export type Ledger = Pick<LedgerWriter, 'tx' | 'table'>;

/** A changeset, with its undo if one stands, and what it undoes if it is an undo. */
export const readChangeset = ({ tx, table }: Ledger, version: number) =>
  tx.changeset.findUnique({
    where: { tableId_version: { tableId: table.id, version } },
    include: { undos: { where: whereStanding() }, undone: true },
  });

/** A row has at most one. */
export const readLabel = ({ tx, table }: Ledger, labelledRow: number) =>
  tx.changeset.findFirst({ where: { tableId: table.id, labelledRow, ...whereInForce() } });

/** An undo that comes before the request's own changeset, with all that follows from it. */
async function undoFirst(writer: LedgerWriter, undoes: number, summary: string): Promise<void> {
  await writer.append({ kind: 'undo', undoes, summary }, { isPreparation: true });
  await writer.follow();
}

const setLabelAside = (writer: LedgerWriter, { version, summary }: Changeset) =>
  undoFirst(writer, version, `Undid: ${summary}`);

async function bringLabelBack(writer: LedgerWriter, version: number): Promise<void> {
  const label = await readChangeset(writer, version);
  if (label?.undos.length) await undoFirst(writer, label.undos[0].version, `Restored: ${label.summary}`);
}

async function makeWayForLabel(writer: LedgerWriter, row: number, version: number): Promise<void> {
  const label = await readLabel(writer, row);
  if (!label) return;
  if (label.version > version)
    throw new Refusal('conflict', `Row ${row + 1} has been labelled again since. Undo that label first.`);
  await setLabelAside(writer, label);
}

/** Whether a load added columns that can go with it. A hidden one stays, to go on guarding the file and its history. */
async function dropsColumns(writer: LedgerWriter, { loads, everyColumn }: TableHead, version: number) {
  const brought = loads.find((load) => load.version === version)?.columnIds;
  const added = everyColumn.filter(({ id }) => brought?.includes(id) && !loads[0].columnIds.includes(id));
  if (added.length === 0 || added.some(({ hiddenFrom }) => hiddenFrom.length > 0)) return false;
  return !(await writer.followers.namesColumns(
    writer,
    added.map(({ id }) => id),
  ));
}

/** What is taken back in one cell: the writes, proposals and flags that these changesets made there. */
export type Withdrawal = Required<
  Pick<NewDecision, 'columnId' | 'row' | 'value' | 'repairVersion' | 'withdraws'>
>;

export type Retraction =
  | {
      /** A whole changeset. If it is an undo, this is a redo. */
      readonly version: number;
      readonly summary?: string;
      /** The label that comes back in place of a label, if not the one that it replaced. */
      readonly restores?: number | null;
    }
  /** Whoever may label may replace anybody's label, as undoing their own brings it back. */
  | { readonly replacedLabel: Changeset }
  | { readonly cells: readonly Withdrawal[]; readonly summary: string };

async function retractCells(
  writer: LedgerWriter,
  by: Retractor,
  cells: readonly Withdrawal[],
  summary: string,
) {
  const versions = [...new Set(cells.flatMap(({ withdraws }) => withdraws))];
  const originals = await writer.tx.$queryRaw<Changeset[]>`
    SELECT version, kind::text, "authorId" FROM "Changeset"
    WHERE "tableId" = ${by.table.id}::uuid AND version = ANY (${versions}::int[]) AND kind <> 'import'`;
  await authoriseRetraction(writer, by, originals);
  const changeset = await writer.append({ kind: 'edit', summary });
  await recordDecisions(
    writer.tx,
    changeset,
    cells.map((cell) => ({ ...cell, kind: 'withdrawn' })),
  );
}

/** Takes back a changeset, or what some did in certain cells, with all that it caused. Later work is kept. */
export async function retract(writer: LedgerWriter, by: Retractor, retraction: Retraction): Promise<void> {
  if ('cells' in retraction) return retractCells(writer, by, retraction.cells, retraction.summary);
  if ('replacedLabel' in retraction) return setLabelAside(writer, retraction.replacedLabel);
  const target = await readChangeset(writer, retraction.version);
  if (!target) throw new Refusal('conflict', 'There is nothing to undo.');
  const original = target.undone ?? target;
  // A redo is taken back by undoing its original again.
  if (original.undoes !== null) return retract(writer, by, { ...retraction, version: original.undoes });
  const undo = target.undone ? target : undefined;
  await authoriseRetraction(writer, by, [original], undo);
  if (target.undos.length > 0 || !isUndoable(original))
    throw new Refusal('conflict', `There is nothing to ${undo ? 'redo' : 'undo'}.`);

  const { kind, version, labelledRow } = original;
  if (kind === 'import') await refuseBreakingLoads(writer, version, Boolean(undo));
  await writer.followers.checkRetraction(writer, by.table, original, Boolean(undo));
  const { restores = original.replaces } = retraction;
  if (undo && labelledRow !== null) await makeWayForLabel(writer, labelledRow, version);
  if (!undo && restores !== null) await bringLabelBack(writer, restores);
  // A review's summary names its pattern, which a program wrote.
  const what = kind === 'review' && mayQuoteHidden(by.table, version) ? ' a review' : `: ${original.summary}`;
  await writer.append({
    kind: 'undo',
    undoes: target.version,
    summary: retraction.summary ?? (undo ? 'Redid' : 'Undid') + what,
    dropsColumns: !undo && (await dropsColumns(writer, by.table, version)),
  });
}
