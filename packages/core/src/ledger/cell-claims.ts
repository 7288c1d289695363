import { valueAt } from '@emend/table';
import type { Changeset } from '../generated/client';
import { preview } from '../plain-words';
import { Refusal } from '../refusal';
import type { Transaction } from '../services/database';
import { type ColumnSnapshot, moveSnapshot } from '../snapshot/column-snapshot';
import type { ColumnHead } from '../snapshot/head';
import type { Actor } from '../use-case';
import type { LedgerWriter } from './changeset';
import { factorsOfPerson } from './factor-sets';
import { type NewRepair, recordRepairs } from './record';

export interface CellInRow {
  readonly column: ColumnHead;
  /** Read before the transaction, to keep the lock short. */
  readonly snapshot: ColumnSnapshot;
}

/** What a person says of a cell: the value that it should have, or with none, that its value is wrong. */
export interface CellClaim extends CellInRow {
  readonly rightValue?: string;
}

async function readValue(
  tx: Transaction,
  table: { id: string; version: number },
  cell: CellInRow,
  row: number,
) {
  const { current } = await moveSnapshot(tx, table, cell.column.id, cell.snapshot);
  return valueAt(current, row);
}

/** Refuses to write over a decision that the writer has not seen. */
export async function refuseConflicts(
  writer: LedgerWriter,
  { tableId, row, basedOn }: { tableId: string; row: number; basedOn: number },
  cells: readonly CellInRow[],
): Promise<void> {
  const newer = await writer.tx.decision.findFirst({
    where: {
      columnId: { in: cells.map(({ column }) => column.id) },
      row,
      version: { gt: basedOn },
      kind: { not: 'rejected' },
    },
    orderBy: { version: 'desc' },
    include: { changeset: { include: { author: true } } },
  });
  const cell = cells.find(({ column }) => column.id === newer?.columnId);
  if (!newer || !cell) return;
  const value = await readValue(writer.tx, { id: tableId, version: writer.version }, cell, row);
  throw new Refusal(
    'conflict',
    `${newer.changeset.author.name} got to ${cell.column.title} in row ${row + 1} first. It now says “${preview(value)}”.`,
  );
}

/** Records each claim as the person's repair, confirmation or report, according to what the cell holds. */
export async function recordClaims(
  writer: LedgerWriter,
  changeset: Changeset,
  { author, row }: { author: Actor; row: number },
  claims: readonly CellClaim[],
): Promise<void> {
  const { tableId, version } = changeset;
  const factors = factorsOfPerson(author);
  const repairs: NewRepair[] = [];
  const verdicts = [];
  for (const claim of claims) {
    const value = await readValue(writer.tx, { id: tableId, version: version - 1 }, claim, row);
    const cell = { columnId: claim.column.id, row };
    if (claim.rightValue === undefined) verdicts.push({ ...cell, value, kind: 'reported' as const });
    else if (claim.rightValue === value) verdicts.push({ ...cell, value, kind: 'confirmed' as const });
    else repairs.push({ ...cell, before: value, after: claim.rightValue, factors });
  }
  await recordRepairs(writer.tx, changeset, 'applied', repairs);
  await writer.tx.decision.createMany({
    data: verdicts.map((verdict) => ({ ...verdict, tableId, version })),
  });
}
