import { takeTurns } from '@emend/table/explore';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { isSlowToRead, readFewCells } from '../../ledger/snapshot/few-cells';
import { heldImportedColumn } from '../../ledger/snapshot/imported-column';
import { readMoves } from '../../ledger/snapshot/moved-cells';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { readColumnView, readShownFindings, shownSince, summarise } from '../findings/column-view';
import { readJobProposals } from '../findings/job-proposals';

/** With more decisions than this, it is as quick to wait for the column. */
const FEW_DECISIONS = 1000;

/** A long column that has yet to be read is left to load, as its counts need only its decided cells. */
async function readAhead(services: Services, table: TableHead, runId: string | null, columnId: number) {
  if (!isSlowToRead(table) || heldImportedColumn(services.cache, table, columnId)) return undefined;
  readColumn(services, table, columnId).catch((err) =>
    services.log.warn({ err, columnId }, 'A column could not be read ahead'),
  );
  const touched = (await readMoves(services, table, 0)).touched.get(columnId);
  if (touched === null || (touched && touched.length > FEW_DECISIONS)) return undefined;
  const { mask } = await readPresentRows(services, table);
  const rows = [...new Set(touched)].filter((row) => mask[row]);
  const [[cells], findings] = await Promise.all([
    readFewCells(services, table, [columnId], rows),
    readShownFindings(services, table, runId, columnId),
  ]);
  const jobProposals = await readJobProposals(services, table, columnId, cells, shownSince(table, columnId));
  return { findings, summary: () => summarise(cells.decided, findings, jobProposals) };
}

/** Each column's, with the run's note on it. Other requests get a turn between one and the next. */
export async function readSummaries(services: Services, table: TableHead, runId: string | null) {
  const columns = await Promise.all(
    table.columns.map(
      async ({ id }) =>
        (await readAhead(services, table, runId, id)) ?? readColumnView(services, table, runId, id),
    ),
  );
  const giveWay = takeTurns();
  const summaries = [];
  for (const column of columns) {
    summaries.push({ ...column.summary(), note: column.findings.note });
    await giveWay();
  }
  return summaries;
}
