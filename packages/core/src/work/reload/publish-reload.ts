import { type Factor, isBlank, type Table, valueAt } from '@emend/table';
import { counted, figure } from '@emend/text/words';
import type { Changeset, Run } from '../../generated/client';
import { LedgerWriter } from '../../ledger/changeset';
import { readIsDecided } from '../../ledger/decided-rows';
import { type NewFlag, recordFlags, refuseTooManyRecords } from '../../ledger/record';
import { publishRun } from '../../platform/runs/lease';
import { readRunTable } from '../../platform/runs/run-table';
import { Cache } from '../../platform/services/cache';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import type { Comparison } from '../../tables/reload/comparison';
import { forTrial } from '../../tables/reload/list-conflicts';
import type { Matching } from '../../tables/reload/match-rows';
import { planReload } from '../../tables/reload/plan-reload';
import { refuseSecondAppend } from '../../tables/reload/refuse-second-append';
import type { ReloadRequest } from '../../tables/reload/reload-request';
import { storeLoad } from '../../tables/reload/store-load';
import type { Rebuilt } from '../../tables/steps/rebuild';
import type { ImportInput, ReadFile } from '../../tables/uploads/publish-import';
import { chooseWithLoad } from './choose-with-load';
import { repeatJobs } from './load-jobs';
import { putInForce } from './put-in-force';

const KEY_CHECK: Factor[] = [{ role: 'detector', key: 'key', name: 'Key check' }];

function flagKeys(file: Table, { mode, mapping }: ReloadRequest, matching: Matching): NewFlag[] {
  const repeated = mode === 'update' ? matching.repeatedKeys : [];
  refuseTooManyRecords(
    matching.blankKeys.length + repeated.length,
    'Check the key, which so many rows lack or share.',
  );
  return matching.keyColumnIds.flatMap((columnId) => {
    const flag = (reason: string) => (place: number) => {
      const [row, value] = [matching.rowIds[place], valueAt(file.columns[mapping.indexOf(columnId)], place)];
      return { columnId, row, value, reason, confidence: 1, factors: KEY_CHECK, isAutomatic: true };
    };
    return [
      ...[...matching.blankKeys]
        .map(flag('This part of the key is empty, so nothing is carried forward to the row'))
        .filter(({ value }) => isBlank(value)),
      ...[...repeated].map(flag('Several rows have this key, so this one was added and updated none')),
    ];
  });
}

/** But for the cells that steps have taken away, or that the load has decided already, as it can only once. */
async function recordKeyFlags(
  tx: Transaction,
  changeset: Changeset,
  { track }: Rebuilt,
  flags: readonly NewFlag[],
) {
  if (flags.length === 0) return;
  const isDecided = await readIsDecided(tx, changeset);
  const isPresent = new Uint8Array(track.rowIdCount);
  for (const row of track.rows) isPresent[row] = 1;
  const open = [];
  for (const flag of flags) {
    if (!track.has(flag.columnId) || !isPresent[flag.row] || isDecided(flag)) continue;
    open.push({ ...flag, value: valueAt((await track.cells(flag.columnId)).base, flag.row) });
  }
  await recordFlags(tx, changeset, open);
}

function summarise(fileName: string, rowCount: number, { mode, rows }: Comparison): string {
  const [fresh, other, gone] = [rows.added, rows.changed, rows.removed].map(figure);
  const read = `${counted(rowCount, 'row')} from ${fileName}`;
  if (mode === 'append') return `Appended ${read}`;
  if (mode === 'update') return `Updated the table with ${read}: ${fresh} new, ${other} changed`;
  return `Loaded ${read}: ${fresh} new, ${other} changed, ${gone} removed`;
}

/** Puts a new file in force in its table, all or nothing. A trial only records how the two compare. */
export async function publishReload(
  services: Services,
  run: Run,
  { upload, role }: ImportInput,
  request: ReloadRequest,
  read: ReadFile,
): Promise<void> {
  const table = await readRunTable(services, run);
  const file = read.table;
  if (request.mode === 'append') await refuseSecondAppend(services, table, upload, read.settings);
  const plan = await planReload(services, table, file, request);
  const { matching, rebuilt, comparison, conflicts } = plan;
  const keyFlags = flagKeys(file, request, matching);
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
    const changeset = await writer.append({
      kind: 'import',
      summary: summarise(upload.name, file.rowCount, comparison),
    });
    const columnIds = await storeLoad(tx, table, changeset.version, {
      ...plan,
      request,
      upload,
      read,
    });
    await putInForce(
      writer,
      changeset,
      table,
      rebuilt,
      new Map(columnIds.map((id, place) => [-1 - place, id])),
    );
    await recordKeyFlags(tx, changeset, rebuilt, keyFlags);
    if (request.choices) await chooseWithLoad(writer, conflicts, request.choices);
    if (request.repeatsJobs) await repeatJobs(tx, tableId);
    return writer.finish();
  });
  for (const next of runs ?? []) services.queue.wake(next);
}
