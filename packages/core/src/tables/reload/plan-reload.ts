import { setImmediate } from 'node:timers/promises';
import { MAX_COLUMNS } from '@emend/recipe/schema';
import { type Column, keepRows, laidOver, type Table } from '@emend/table';
import { counted } from '@emend/text/words';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { MAX_ROW_IDS, readPresentRows } from '../../ledger/snapshot/present-rows';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { asFiled, isAsFiled, type TableHead } from '../../platform/table/head';
import { LEFT_OUT } from '../../platform/table/loads';
import { rebuild } from '../steps/rebuild';
import { everyRow } from './alike';
import { matchByBestKey } from './choose-key';
import { compare } from './comparison';
import { type Evidence, weigh } from './evidence';
import { matchToAppend, matchToUpdate } from './match-part';
import { type Matching, matchRows } from './match-rows';
import type { ReloadRequest } from './reload-request';
import { columnDrift, countByStep, valueDrift } from './report';
import { readStepsToLoad } from './steps-to-load';
import { rawOf, wholeOf } from './whole-file';

/** With the last values of the rows that only an undone file had, so that loading it again finds them. */
async function readKnown(services: Services, table: TableHead, columnId: number): Promise<Column> {
  const inForce = await readImportedColumn(services, table, columnId);
  const [first, end] = [table.load.rowIdCount, table.rowIdCount];
  if (first === end) return inForce;
  const load = table.loads.findLast(({ version }) => version <= table.version) ?? table.load;
  const newest = await readImportedColumn(services, { load, rowIdCount: end }, columnId);
  const earlier = everyRow(first);
  return laidOver(keepRows(inForce, earlier), earlier, newest);
}

function checkShape(table: TableHead, file: Table, { mapping }: ReloadRequest): void {
  if (mapping.length !== file.columns.length) {
    throw new Refusal(
      'invalid',
      `The file has ${counted(file.columns.length, 'column')}, but the mapping is for ${mapping.length}.`,
    );
  }
  if (table.columns.length + mapping.filter((to) => to === 'new').length > MAX_COLUMNS) {
    throw new Refusal('tooLarge', `A table can have at most ${MAX_COLUMNS} columns.`);
  }
}

function matchFile(
  table: TableHead,
  columns: readonly Evidence[],
  present: Uint8Array,
  { mode, mapping, keyColumnIds }: ReloadRequest,
): Matching {
  const { keyColumnIds: lastKey, columnIds } = table.load;
  if (mode === 'replace')
    return keyColumnIds
      ? matchRows(columns, present, keyColumnIds)
      : matchByBestKey(columns, present, lastKey);
  const lacksColumns = columnIds.some((id) => id !== LEFT_OUT && !mapping.includes(id));
  const addsColumns = mapping.includes('new');
  const match = mode === 'append' ? matchToAppend : matchToUpdate;
  return match({ columns, present, keyColumnIds, lastKey, lacksColumns, addsColumns });
}

/** Matches a file's rows by its own columns, as they are before any step. */
async function matchToTable(services: Services, table: TableHead, file: Table, request: ReloadRequest) {
  const filed = asFiled(table);
  checkShape(filed, file, request);
  const rows = await readPresentRows(services, filed);
  const known = new Map<number, Column>();
  const shared = [];
  for (const { id, header } of filed.columns) {
    const last = await readKnown(services, filed, id);
    known.set(id, last);
    const cells = file.columns[request.mapping.indexOf(id)];
    if (!cells) continue;
    const corrected = isAsFiled(table, id) ? (await readColumn(services, table, id)).current : last;
    shared.push(weigh({ id, header, known: last, corrected, file: cells }, rows.ids));
  }
  // Each of these is a pass over a whole column, and the worker's other requests go on in between.
  const choosesKey =
    !request.keyColumnIds && table.load.keyColumnIds.length === 0 && request.mode === 'replace';
  for (const { isNearlyUnique, pairing } of shared) {
    if (choosesKey && isNearlyUnique) pairing();
    await setImmediate();
  }
  const matching = matchFile(table, shared, rows.mask, request);
  if (matching.rowIdCount > MAX_ROW_IDS) {
    throw new Refusal(
      'tooLarge',
      `A table can have had at most ${counted(MAX_ROW_IDS, 'row')} over all its files. Check the key, or import this file as a new table.`,
    );
  }
  await setImmediate();
  const whole = wholeOf({ load: table.load, rows, known }, file, request, matching);
  await setImmediate();
  return {
    matching,
    whole,
    drift: [...columnDrift(filed, file, request), ...valueDrift(shared, rows, matching)],
  };
}

/** What loading a file into a table would do, once the recipe has run on it. It writes nothing. */
export async function planReload(services: Services, table: TableHead, file: Table, request: ReloadRequest) {
  const steps = await readStepsToLoad(services, table, request);
  const { matching, whole, drift } = await matchToTable(services, table, file, request);
  const rebuilt = await rebuild(services, table, rawOf(table, whole, matching.rowIdCount), steps);
  const { track, due } = rebuilt;
  const columns = [];
  for (const { id } of table.columns.filter(({ id }) => track.has(id))) {
    columns.push({
      id,
      snapshot: await readColumn(services, table, id),
      after: (await track.cells(id)).base,
    });
  }
  const { mask } = await readPresentRows(services, table);
  const { comparison, conflicts } = compare(columns, mask, track.rows, matching);
  const report = { mode: request.mode, recipe: countByStep(steps, due), drift };
  return { matching, whole, rebuilt, conflicts, comparison: { ...comparison, ...report } };
}
