import { CELL_STATUSES, type CellStatus } from '../findings/column-view';
import { latestCleanRunId } from '../findings/read-findings';
import type { Services } from '../services/services';
import type { TableHead } from '../snapshot/head';
import { readShownColumn, type ShownTable } from './shown-column';

/** The newest run that had read this file, and no further than this version, of those that still have their findings. */
export async function runIdAt(
  { db }: Services,
  { id: tableId, loadedAt, version }: TableHead,
): Promise<string | null> {
  const run = await db.run.findFirst({
    where: {
      tableId,
      kind: 'clean',
      state: 'succeeded',
      version: { gte: loadedAt, lte: version },
      findings: { some: {} },
    },
    orderBy: { createdAt: 'desc' },
  });
  return run?.id ?? null;
}

/** The run whose findings the grid shows. */
export const shownRunId = (services: Services, table: ShownTable): Promise<string | null> =>
  table.isPast ? runIdAt(services, table) : latestCleanRunId(services, table.id);

const bitOf = (status: CellStatus) => 1 << CELL_STATUSES.indexOf(status);

/** A byte for each row id, with a bit for each status that its cell in this column has, or else any of its cells. */
async function readStateBits(services: Services, table: TableHead, runId: string | null, columnId?: number) {
  const ids = columnId === undefined ? table.columns.map(({ id }) => id) : [columnId];
  const views = await Promise.all(ids.map((id) => readShownColumn(services, table, runId, id)));
  const states = new Uint8Array(table.rowIdCount);
  for (const view of views) {
    for (const status of CELL_STATUSES) {
      const bit = bitOf(status);
      for (const row of view.summary().rows[status]) states[row] |= bit;
    }
  }
  return states;
}

export async function readStateMask(
  services: Services,
  table: TableHead,
  runId: string | null,
  { columnId, values }: { columnId?: number; values: readonly CellStatus[] },
): Promise<Uint8Array> {
  const wanted = values.reduce((bits, status) => bits | bitOf(status), 0);
  const states = await readStateBits(services, table, runId, columnId);
  for (let row = 0; row < states.length; row++) states[row] = Number((states[row] & wanted) !== 0);
  return states;
}

/** How many of the mask's rows have each status. */
export async function countStates(services: Services, table: TableHead, mask: Uint8Array, columnId?: number) {
  const states = await readStateBits(services, table, await shownRunId(services, table), columnId);
  const byBits = new Uint32Array(1 << CELL_STATUSES.length);
  for (let row = 0; row < states.length; row++) byBits[states[row]] += mask[row];
  return CELL_STATUSES.map((status) => ({
    status,
    count: byBits.reduce((sum, count, bits) => sum + (bits & bitOf(status) ? count : 0), 0),
  }));
}
