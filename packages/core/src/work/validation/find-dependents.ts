import { groupBy } from '@emend/table';
import type { CellAddress } from '../../ledger/cells';
import { readColumn, stateAt } from '../../ledger/snapshot/column-snapshot';
import type { Services } from '../../platform/services/services';
import { allColumns, type TableHead } from '../../platform/table/head';

/** A value of a cell that was found wrong. */
export interface WrongValue extends CellAddress {
  readonly value: string;
  /** The version that replaced it, if one has. */
  readonly replacedAt?: number;
}

interface Reader extends CellAddress {
  readonly version: number;
  readonly after: string;
  readonly twinRow: number | null;
  readonly groupColumnIds: number[];
}

/** Those of these repairs that share a group with one of the rows, and so counted its value. */
async function inGroupsOf(
  services: Services,
  table: TableHead,
  repairs: readonly Reader[],
  rowsWith: (value: string) => number[],
) {
  const found: Reader[][] = [];
  for (const alike of groupBy(repairs, ({ groupColumnIds }) => `${groupColumnIds}`).values()) {
    const keys = await Promise.all(
      alike[0].groupColumnIds.map(async (id) => (await readColumn(services, table, id)).current.codes),
    );
    const groupOf = (row: number, value: string) => `${keys.map((codes) => codes[row])}/${value}`;
    const values = new Set(alike.map(({ after }) => after));
    const groups = new Set([...values].flatMap((value) => rowsWith(value).map((row) => groupOf(row, value))));
    found.push(alike.filter(({ row, after }) => groups.has(groupOf(row, after))));
  }
  return found.flat();
}

/**
 * The repairs that rest on these values: those copied from one, those that took its value
 * from their group, and those in its row whose group it keyed. One that a validator has since found right stands.
 */
export async function findDependents(
  services: Services,
  table: TableHead,
  cells: readonly WrongValue[],
): Promise<CellAddress[]> {
  const columnIds = allColumns(table).map(({ id }) => id);
  const readers: Reader[][] = [];
  for (const [columnId, inColumn] of groupBy(cells, (cell) => cell.columnId)) {
    const byValue = groupBy(inColumn, ({ value }) => value);
    // As one text, since the client takes far longer over an array.
    const rows = `{${inColumn.map(({ row }) => row)}}`;
    const repairs = await services.db.$queryRaw<Reader[]>`
      SELECT "columnId", row, version, after, "twinRow", "groupColumnIds" FROM "Repair"
      WHERE "columnId" = ${columnId} AND after = ANY (${[...byValue.keys()]}::text[])
        AND ("twinRow" = ANY (${rows}::int[]) OR cardinality("groupColumnIds") > 0)
      UNION ALL SELECT "columnId", row, version, after, "twinRow", "groupColumnIds" FROM "Repair"
      WHERE "columnId" = ANY (${columnIds}::int[]) AND row = ANY (${rows}::int[]) AND ${columnId}::int = ANY ("groupColumnIds")`;
    if (repairs.length === 0) continue;
    const byRow = groupBy(inColumn, ({ row }) => row);
    const isVoter = (repair: Reader) => repair.columnId === columnId && repair.twinRow === null;
    const readOne = ({ row, twinRow, after, version, ...repair }: Reader) =>
      repair.columnId === columnId
        ? byRow.get(twinRow as number)?.some(({ value }) => value === after)
        : byRow.get(row)?.some(({ replacedAt = version }) => version <= replacedAt);
    const rowsWith = (value: string) => (byValue.get(value) ?? []).map(({ row }) => row);
    readers.push(
      repairs.filter((repair) => !isVoter(repair) && readOne(repair)),
      await inGroupsOf(services, table, repairs.filter(isVoter), rowsWith),
    );
  }
  if (readers.length === 0) return [];
  const seen = new Set(cells.map(({ columnId, row }) => `${columnId}/${row}`));
  const dependents: CellAddress[] = [];
  for (const [columnId, repairs] of groupBy(readers.flat(), (repair) => repair.columnId)) {
    const snapshot = await readColumn(services, table, columnId);
    for (const { row, version } of repairs) {
      const { write, approval } = stateAt(snapshot, row);
      if (write?.repairVersion !== version || approval?.isVerdict || seen.has(`${columnId}/${row}`)) continue;
      seen.add(`${columnId}/${row}`);
      dependents.push({ columnId, row });
    }
  }
  return dependents;
}
