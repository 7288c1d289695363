import { encodeColumn, type Factor, isBlank, type Table, valueAt } from '@emend/table';
import { counted, figure } from '@emend/text/words';
import type { Run } from '../../generated/client';
import { LedgerWriter } from '../../ledger/changeset';
import { type NewFlag, recordFlags } from '../../ledger/record';
import { packRowIds } from '../../ledger/snapshot/present-rows';
import { publishRun } from '../../platform/runs/lease';
import { readRunTable } from '../../platform/runs/run-table';
import { Cache } from '../../platform/services/cache';
import type { Services } from '../../platform/services/services';
import { LEFT_OUT } from '../../platform/table/loads';
import type { Comparison } from '../../tables/reload/comparison';
import { forTrial } from '../../tables/reload/list-conflicts';
import type { Matching } from '../../tables/reload/match-rows';
import { planReload } from '../../tables/reload/plan-reload';
import type { ReloadRequest } from '../../tables/reload/reload-request';
import type { ImportInput, ReadFile } from '../../tables/uploads/publish-import';
import { addColumns, storeColumn } from '../../tables/uploads/store-columns';
import { chooseWithLoad } from './choose-with-load';
import { repeatJobs } from './load-jobs';
import { putInForce } from './put-in-force';

const KEY_CHECK: Factor[] = [{ role: 'detector', key: 'key', name: 'Key check' }];

function flagBlankKeys(file: Table, { mapping }: ReloadRequest, matching: Matching): NewFlag[] {
  const reason = 'This part of the key is empty, so nothing is carried forward to the row';
  return matching.keyColumnIds.flatMap((columnId) =>
    matching.blankKeys.flatMap((place) => {
      const value = valueAt(file.columns[mapping.indexOf(columnId)], place);
      const row = matching.rowIds[place];
      return isBlank(value)
        ? { columnId, row, value, reason, confidence: 1, factors: KEY_CHECK, isAutomatic: true }
        : [];
    }),
  );
}

function summarise(fileName: string, { rows: { same, changed, added, removed } }: Comparison): string {
  const [fresh, other, gone] = [added, changed, removed].map(figure);
  return `Loaded ${counted(same + changed + added, 'row')} from ${fileName}: ${fresh} new, ${other} changed, ${gone} removed`;
}

/** Puts a new file in force in its table, all or nothing. A trial only records how the two compare. */
export async function publishReload(
  services: Services,
  run: Run,
  { upload, role }: ImportInput,
  request: ReloadRequest,
  { table: file, ...reading }: ReadFile,
): Promise<void> {
  const table = await readRunTable(services, run);
  const { matching, comparison, conflicts, layOut } = await planReload(services, table, file, request);
  const columns = request.isTrial ? [] : layOut();
  const encoded = columns.map((column) => column && encodeColumn(column));
  const tableId = table.id;

  const runs = await publishRun(services, run, async (tx, locked) => {
    if (!locked) throw new Error('A reload has a table');
    const stored = request.isTrial ? { ...comparison, conflicts: forTrial(conflicts) } : comparison;
    await tx.run.update({ where: { id: run.id }, data: { comparison: stored } });
    if (request.isTrial) return [];
    // Choices read the new file, which must not be cached before it is committed.
    const cache = request.choices ? new Cache() : services.cache;
    const writer = new LedgerWriter({ ...services, cache }, tx, locked, {
      tableId,
      role,
      authorId: run.requesterId,
      basedOn: table.version,
      idempotencyKey: run.id,
    });
    const changeset = await writer.append({ kind: 'import', summary: summarise(upload.name, comparison) });
    const { version } = changeset;
    const added = await addColumns(
      tx,
      tableId,
      file.header.filter((_, place) => request.mapping[place] === 'new'),
    );
    const columnIds = request.mapping.map((to) =>
      to === 'new' ? (added.shift() as number) : to === 'none' ? LEFT_OUT : to,
    );
    await tx.import.create({
      data: {
        tableId,
        version,
        uploadId: upload.id,
        comparison,
        columnIds,
        headers: [...file.header],
        keyColumnIds: matching.keyColumnIds,
        settings: reading.settings,
        notes: reading.notes,
        setAside: reading.setAside,
        rowCount: file.rowCount,
        rowIdCount: matching.rowIdCount,
        rowIds: packRowIds(matching.rowIds),
      },
      select: { version: true },
    });
    for (const [place, bytes] of encoded.entries()) {
      if (bytes) await storeColumn(tx, { tableId, version, columnId: columnIds[place] }, bytes);
    }
    await putInForce(writer, changeset, table, async (id) => columns[columnIds.indexOf(id)] ?? undefined);
    await recordFlags(tx, changeset, flagBlankKeys(file, request, matching));
    if (request.choices) await chooseWithLoad(writer, conflicts, request.choices);
    if (request.repeatsJobs) await repeatJobs(tx, tableId);
    return writer.finish();
  });
  for (const next of runs ?? []) services.queue.wake(next);
}
