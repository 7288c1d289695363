import { valueAt } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { mayQuoteHidden, WITHHELD } from '../../access/withheld';
import { type ColumnView, readColumnView } from '../../cleaning/findings/column-view';
import { latestCleanRunId } from '../../cleaning/findings/read-findings';
import { stateAt } from '../../ledger/snapshot/column-snapshot';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { preview } from '../../plain-words';
import { pageAmong, pagedBy } from '../../platform/requests/page';
import type { Services } from '../../platform/services/services';
import { atVersion, type TableHead } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';

/** Tells whether the load in force added a cell or changed it. Steps may have reshaped the table since. */
async function loadedTest(services: Services, table: TableHead, columnId: number) {
  const { version } = table.load;
  if (version === 1) return () => true;
  const [before, after] = [atVersion(table, version - 1), atVersion(table, version)];
  const [had, has] = [await readPresentRows(services, before), await readPresentRows(services, after)];
  const [was, is] = [
    await readImportedColumn(services, before, columnId),
    await readImportedColumn(services, after, columnId),
  ];
  return (row: number) => has.mask[row] === 1 && (!had.mask[row] || valueAt(was, row) !== valueAt(is, row));
}

async function reasonAt({ db }: Services, table: TableHead, view: ColumnView, columnId: number, row: number) {
  const found = view.openProposal(row) ?? view.openFlag(row);
  if (found) return found.reason;
  const version = stateAt(view.snapshot, row).flags.at(-1)?.version;
  if (version === undefined) return 'Somebody said that it is wrong';
  if (mayQuoteHidden(table, version)) return WITHHELD;
  return (await db.flag.findUniqueOrThrow({ where: { columnId_row_version: { columnId, row, version } } }))
    .reason;
}

/** What is flagged or proposed in the cells that the load in force added or changed. By row, and then by column. */
export const listLoadedFindings = defineUseCase(
  z.object({ tableId: field.id, ...pagedBy(field.index, field.index) }),
  async (context, { tableId, after, limit }) => {
    const { table } = await authorise(context, tableId, 'browse');
    const runId = await latestCleanRunId(context, table);
    const byColumn = [];
    let total = 0;
    for (const column of table.columns) {
      const view = await readColumnView(context, table, runId, column.id);
      const { proposed, flagged } = view.summary().rows;
      if (proposed.length + flagged.length === 0) continue;
      const isLoaded = await loadedTest(context, table, column.id);
      const open = [proposed, flagged].map((rows) => rows.filter(isLoaded));
      total += open[0].length + open[1].length;
      const fromRow = after ? after[0] + Number(column.id <= after[1]) : 0;
      // A column may have millions, and only its first few can be on the page.
      const first = open.flatMap((rows) => [
        ...rows
          .filter((row) => row >= fromRow)
          .sort()
          .subarray(0, limit + 1),
      ]);
      byColumn.push(first.map((row) => ({ row, column, view })));
    }
    const { items, next } = pageAmong(byColumn.flat(), { limit }, ({ row, column }): [number, number] => [
      row,
      column.id,
    ]);
    const cells = items.map(async ({ row, column: { id, title }, view }) => {
      const proposal = view.openProposal(row);
      return {
        row,
        title,
        columnId: id,
        value: preview(view.valueAt(row)),
        proposal: proposal ? preview(proposal.after) : null,
        reason: await reasonAt(context, table, view, id, row),
      };
    });
    return { version: table.version, total, next, cells: await Promise.all(cells) };
  },
);
