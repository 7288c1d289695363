import { type Column, rowsWhere, sameCells, valueAt } from '@emend/table';
import type { ColumnSnapshot } from '../../ledger/snapshot/column-snapshot';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { CHANGED } from '../../ledger/snapshot/marks';
import type { Services } from '../../platform/services/services';
import { asFiled, atVersion, isAsFiled, type TableHead } from '../../platform/table/head';
import { readRecipeSteps } from '../../tables/steps/recipe-steps';
import { movesCells, sourceIdsOf } from '../../tables/steps/sheets';

/** A column as the file has it, and the rows in which steps or repairs have made it differ. */
export async function readChanged(
  services: Services,
  table: TableHead,
  columnId: number,
  snapshot: ColumnSnapshot,
): Promise<{ filed: Column; rows: number[] }> {
  if (isAsFiled(table, columnId))
    return { filed: snapshot.imported, rows: snapshot.decided.rowsMarked(CHANGED) };
  const filed = await readImportedColumn(services, asFiled(table), columnId);
  const isSame = sameCells(snapshot.current, filed);
  return {
    filed,
    rows: [...rowsWhere(table.rowIdCount, (row) => snapshot.present[row] && !isSame(row, row))],
  };
}

/**
 * Tells the versions of the steps that gave a cell of a column its base. Where a load or an undo has run them all at once, what each did is
 * not stored, so it is all those that write the column.
 */
export async function readStepsBehind(services: Services, table: TableHead, columnId: number) {
  const script = isAsFiled(table, columnId) ? [] : (table.layout?.script ?? []);
  const stored = script.length > 0 ? await readRecipeSteps(services.db, table.id, table.version) : [];
  const writers: { version: number; changes(row: number): boolean }[] = [];
  for (const { stepId, ranAt } of script) {
    const step = stored.find(({ id }) => id === stepId);
    if (!step || !(movesCells(step.step) || sourceIdsOf(step).has(columnId))) continue;
    const baseAt = (version: number) =>
      readImportedColumn(services, { ...atVersion(table, version), rowIdCount: table.rowIdCount }, columnId);
    const sides = ranAt === step.version ? [await baseAt(ranAt - 1), await baseAt(ranAt)] : undefined;
    writers.push({
      version: step.version,
      changes: (row) => !sides || valueAt(sides[0], row) !== valueAt(sides[1], row),
    });
  }
  return (row: number): number[] => writers.flatMap(({ version, changes }) => (changes(row) ? version : []));
}
