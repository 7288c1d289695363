import { groupBy } from '@emend/table';
import type { Changeset, Decision } from '../../generated/client';
import type { LedgerWriter } from '../../ledger/changeset';
import { readDecidedRows } from '../../ledger/decided-rows';
import { lookUp } from '../../ledger/look-up';
import { readStates, type StateWithEntries } from '../../ledger/read-states';
import { type NewDecision, recordDecisions } from '../../ledger/record';
import { byImportedValue, type Entry, replayCell, takenBackIn, withdrawnIn } from '../../ledger/replay';
import { isFoundRight } from '../../ledger/subject';
import type { Transaction } from '../../platform/services/database';
import { readHead, type TableHead } from '../../platform/table/head';
import { type Links, linksChangedAt, loadLinks, readLinks } from './links';

/** A value that a cell had from a linked row. */
interface Share extends Pick<Decision, 'columnId' | 'row' | 'version' | 'value'> {
  readonly twinRow: number;
}

/** Oldest first, in these rows or in all. A program's repair from a likely duplicate names a twin too, but rests on no link. */
const readShares = (db: Transaction, tableId: string, rows: number[] | null) => db.$queryRaw<Share[]>`
  SELECT r."columnId", r.row, r.version, value, "twinRow" FROM "Repair" r JOIN ${lookUp('Decision', 'r', 'r.version')} d ON true
  WHERE r."columnId" = ANY (ARRAY(SELECT id FROM "Column" WHERE "tableId" = ${tableId}::uuid)) AND "twinRow" IS NOT NULL AND kind = 'applied'
    AND (${rows === null} OR r.row = ANY (${`{${rows ?? []}}`}::int[]))
    AND ("isAutomatic" OR EXISTS (
      SELECT FROM "Decision" source
      WHERE (source."columnId", source.row, source.version, source.kind, source.value)
          = (d."columnId", r."twinRow", d.version, d.kind, d.value) OFFSET 0))
  ORDER BY r.version`;

/**
 * Whether the twin still has the repair that a share followed, or somebody's word for its value. One that a
 * validator has rejected counts, as that sends the share to be validated.
 */
function hasSource(share: Share, history: readonly Entry[], alsoWithdrawn: readonly number[]): boolean {
  const withdrawn = [...withdrawnIn(history), ...alsoWithdrawn];
  return history.some(
    ({ kind, value, version, personId }) =>
      ['applied', 'confirmed', 'overturned'].includes(kind) &&
      value === share.value &&
      (personId !== null || version === share.version) &&
      !withdrawn.includes(version),
  );
}

/** What stood in a cell when a file changed it. A load takes no value back from the rows that followed it. */
const beforeLoads = (entries: readonly Entry[]) =>
  byImportedValue(entries).flatMap(({ madeOn, entries }) =>
    madeOn === undefined ? [] : replayCell(madeOn, entries).history,
  );

/** Of one column's shares, those that may have lost their ground. A share can be the source of a later one. */
function inDoubt(shares: readonly Share[], links: Links, shakenRows: readonly number[]): Share[] {
  const shaken = new Set(shakenRows);
  return shares.filter(({ row, twinRow }) => {
    const isInDoubt = !links.areLinked(row, twinRow) || shaken.has(row) || shaken.has(twinRow);
    if (isInDoubt) shaken.add(row);
    return isInDoubt;
  });
}

function unfounded(
  shares: readonly Share[],
  links: Links,
  stateOf: (row: number) => StateWithEntries,
): NewDecision[] {
  const byRow = new Map<number, NewDecision>();
  const withdrawnAt = (row: number) => byRow.get(row)?.withdraws ?? [];
  for (const share of shares) {
    const { columnId, row, twinRow, value, version } = share;
    const state = stateOf(row);
    const write = state.history.find((entry) => entry.version === version && entry.kind === 'applied');
    if (!write || takenBackIn(state.history)(write) || isFoundRight(state, write)) continue;
    const twinHistory = [...beforeLoads(stateOf(twinRow).entries), ...stateOf(twinRow).history];
    if (links.areLinked(row, twinRow) && hasSource(share, twinHistory, withdrawnAt(twinRow))) continue;
    const withdraws = [...withdrawnAt(row), version];
    byRow.set(row, { columnId, row, kind: 'withdrawn', value, repairVersion: version, withdraws });
  }
  return [...byRow.values()];
}

/**
 * Takes back the values that rows had from one another, where this changeset has parted the rows, or undone or
 * withdrawn the source. One that lies under later work goes too, or it would resurface. One that somebody has found
 * right stays.
 */
export async function withdrawShares(
  { tx: db, cache, decidedCounts }: LedgerWriter,
  changeset: Changeset,
): Promise<void> {
  const store = { db, cache };
  const { tableId, version, undoes } = changeset;
  if (decidedCounts.has(version)) return;
  const at = { id: tableId, version };
  const changedAt = await linksChangedAt(db, at);
  if (changedAt === 0) return;
  const shaken = await (undoes === null
    ? readDecidedRows(db, changeset, ['withdrawn'])
    : readDecidedRows(db, { tableId, version: undoes }));
  const isRelinked = changedAt === version;
  if (!isRelinked && shaken.size === 0) return;
  const links = isRelinked ? await loadLinks(db, at) : await readLinks(store, at);
  const rows = isRelinked
    ? null
    : [...new Set([...shaken.values()].flat().flatMap((row) => links.groupOf(row)))];
  const table = (await readHead(db, tableId)) as TableHead;
  // Another file decides its own cells, and must not be cached before it is committed.
  if (table.loadedAt === version) return;
  for (const [columnId, all] of groupBy(await readShares(db, tableId, rows), (share) => share.columnId)) {
    const shakenRows = shaken.get(columnId) ?? [];
    const shares = inDoubt(all, links, shakenRows);
    if (shares.length === 0) continue;
    const stateOf = await readStates(store, table, columnId, [
      ...new Set(shares.flatMap(({ row, twinRow }) => [row, twinRow])),
    ]);
    // A changeset decides a cell once.
    const decided = new Set(undoes === null ? shakenRows : []);
    const decisions = unfounded(shares, links, stateOf).filter(({ row }) => !decided.has(row));
    await recordDecisions(db, changeset, decisions);
  }
}
