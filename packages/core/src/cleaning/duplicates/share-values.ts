import { type Factor, isBlank } from '@emend/table';
import type { Changeset } from '../../generated/client';
import type { LedgerWriter } from '../../ledger/changeset';
import { readDecidedRows } from '../../ledger/decided-rows';
import { inheritFactors, personFactor } from '../../ledger/factor-sets';
import { readStates } from '../../ledger/read-states';
import { type NewRepair, recordRepairs } from '../../ledger/record';
import type { CellState, Entry } from '../../ledger/replay';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import type { Cache } from '../../platform/services/cache';
import type { Transaction } from '../../platform/services/database';
import { type ColumnHead, readHead, type TableHead } from '../../platform/table/head';
import { readSuspensions } from '../factors/suspensions';
import { type Links, linksChangedAt, loadLinks, readLinks } from './links';

const TWIN: Factor = { role: 'repairer', key: 'duplicates', name: 'Duplicate finder' };

interface Sharing {
  readonly tx: Transaction;
  readonly cache: Cache;
  readonly changeset: Changeset;
  readonly links: Links;
  readonly table: TableHead;
  readonly present: Uint8Array;
}

interface Twin {
  readonly row: number;
  readonly state: CellState;
  /** The changeset has already decided this cell, and can do so only once. */
  readonly isTaken: boolean;
}

async function readTwins(
  { tx, cache, changeset, table }: Sharing,
  columnId: number,
  rows: number[],
): Promise<Map<number, Twin>> {
  const stateOf = await readStates({ db: tx, cache }, table, columnId, rows);
  const taken = new Set((await readDecidedRows(tx, changeset)).get(columnId));
  return new Map(rows.map((row) => [row, { row, state: stateOf(row), isTaken: taken.has(row) }]));
}

/** What one cell of a group takes from the others: a repair just made of the same value, or a confirmed value for its blank. */
function sourceFor(twin: Twin, group: readonly Twin[], column: ColumnHead, version: number) {
  const { value, vouch, rejected, history } = twin.state;
  const mayBeAutomatic = !vouch && !column.isProtected;
  for (const {
    row,
    state: { write },
  } of group) {
    if (write?.version !== version || write.value === value || (write.before !== value && !isBlank(value)))
      continue;
    // A machine's value, whoever accepted it, has been judged in that one cell at most.
    const isTyped = write.endorsement === 'typed' && write.confidence === null;
    if (isTyped || (mayBeAutomatic && !rejected.includes(write.value)))
      return { row, entry: write, isFill: false };
  }
  const confirmed = group.filter(({ state }) => state.vouch && !isBlank(state.value));
  const isAgreed = new Set(confirmed.map(({ state }) => state.value)).size === 1;
  const wasRefused = history.some(({ kind }) => kind === 'overturned' || kind === 'returned');
  if (!isBlank(value) || !mayBeAutomatic || !isAgreed || wasRefused) return null;
  return { row: confirmed[0].row, entry: confirmed[0].state.vouch as Entry, isFill: true };
}

async function shareInColumn(
  sharing: Sharing,
  column: ColumnHead,
  touched: readonly number[],
): Promise<void> {
  const { tx, changeset, links, table, present } = sharing;
  const groups = [...new Set(touched.map((row) => links.groupOf(row)))]
    .map((group) => group.filter((row) => present[row]))
    .filter((group) => group.length > 1);
  if (groups.length === 0) return;
  const twins = await readTwins(sharing, column.id, groups.flat());
  const isSuspended = await readSuspensions(tx, table.datasetId);
  const shares = groups.flatMap((rows) => {
    const group = rows.map((row) => twins.get(row) as Twin);
    return group.flatMap((twin) => {
      const source = twin.isTaken ? null : sourceFor(twin, group, column, changeset.version);
      return source && !(source.isFill && isSuspended(TWIN)) ? { twin, ...source } : [];
    });
  });
  const inherit = await inheritFactors(
    tx,
    shares.map(({ entry }) => entry),
  );
  const people = await tx.user.findMany({
    where: { id: { in: [...new Set(shares.flatMap(({ entry }) => entry.personId ?? []))] } },
  });
  const repairs = shares.map(({ twin, row, entry, isFill }): NewRepair => {
    const validators = people
      .filter(({ id }) => id === entry.personId)
      .map((person) => personFactor('validator', person));
    return {
      columnId: column.id,
      row: twin.row,
      twinRow: row,
      before: twin.state.value,
      after: entry.value,
      factors: isFill ? inherit([TWIN, ...validators], []) : inherit([], [entry]),
      reason: isFill
        ? `Filled from row ${row + 1}, a linked duplicate whose value was confirmed`
        : `Follows row ${row + 1}, a linked duplicate`,
      pattern: isFill ? 'Fill from a linked duplicate' : (entry.pattern ?? undefined),
      confidence: (isFill ? null : entry.confidence) ?? undefined,
      isAutomatic: isFill || entry.isVerdict,
      endorsement: isFill || entry.isVerdict ? null : entry.endorsement,
    };
  });
  await recordRepairs(tx, changeset, 'applied', repairs);
}

/**
 * Linked duplicates share values. Each shared value is a repair of its own, with its own provenance, in the
 * changeset that brought it about: so one undo takes back both.
 */
export async function shareValues(
  { tx, cache, committed }: LedgerWriter,
  changeset: Changeset,
): Promise<void> {
  const { tableId, version, undoes } = changeset;
  // An undo or a redo puts back what there was, and brings no value of its own.
  if (undoes !== null) return;
  const changedAt = await linksChangedAt(tx, { id: tableId, version });
  if (changedAt === 0) return;
  const table = (await readHead(tx, tableId)) as TableHead;
  // A file that is only now being loaded settles no cell, and must not be cached before it is committed.
  if (table.loadedAt > committed) return;
  const { mask: present } = await readPresentRows({ db: tx, cache }, table);
  const before = await readLinks({ db: tx, cache }, { id: tableId, version: committed });
  const links = changedAt > committed ? await loadLinks(tx, { id: tableId, version }) : before;
  const sharing = { tx, cache, changeset, links, table, present };

  const joined =
    links === before
      ? []
      : links
          .groups(present)
          .flatMap((rows) => (rows.every((row) => before.areLinked(rows[0], row)) ? [] : rows[0]));
  const settled = await readDecidedRows(tx, changeset, ['applied', 'confirmed']);
  for (const column of table.columns) {
    const linked = settled.get(column.id)?.filter((row) => links.groupOf(row).length > 1) ?? [];
    await shareInColumn(sharing, column, [...joined, ...linked]);
  }
}
