import { gunzipSync, gzipSync } from 'node:zlib';
import { countRows, groupBy, markedRows } from '@emend/table';
import { memoWeakly } from '@emend/values';
import { readViewMask } from '../../cleaning/explore/read-view';
import { readFilteredRows } from '../../ledger/snapshot/column-snapshot';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import type { JobDefinition } from './definition';

/** A job's C. By column id, one byte a row, 1 where the cell is in it. */
export type JobCells = ReadonlyMap<number, Uint8Array>;

/** One version byte, then the gzipped bytes. */
const FORMAT_VERSION = 1;

// The columns of a job mostly share one mask, which may be of ten million rows and never changes.
export const packRows = memoWeakly((rows: Uint8Array) =>
  Buffer.concat([Uint8Array.of(FORMAT_VERSION), gzipSync(rows)]),
);

export function unpackRows(bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== FORMAT_VERSION) {
    throw new Error(`These cells were stored in format ${bytes[0]}, by a newer release of Emend`);
  }
  return gunzipSync(bytes.subarray(1));
}

export const rowsIn = memoWeakly(markedRows);

const countIn = memoWeakly(countRows);

export const countCells = (cells: JobCells): number =>
  [...cells.values()].reduce((total, mask) => total + countIn(mask), 0);

/** A column itself, or if a step has taken it away, those that it was split or merged into. */
const successorsOf = (table: TableHead, columnId: number): number[] =>
  table.removedColumns.some(({ id }) => id === columnId)
    ? table.columns.flatMap(({ id, heirOf }) => (heirOf.includes(columnId) ? id : []))
    : [columnOf(table, columnId).id];

/** The cells that the selections choose now. */
export async function selectCells(
  services: Services,
  tables: readonly TableHead[],
  selections: JobDefinition['cells'],
): Promise<JobCells> {
  const cells = new Map<number, Uint8Array>();
  for (const { tableId, columnIds, filter, view } of selections) {
    const table = tables.find(({ id }) => id === tableId);
    if (!table) throw new Refusal('notFound', 'This dataset has no such table.');
    const passing = await readFilteredRows(services, table, filter);
    const inView = view && (await readViewMask(services, table, view));
    const chosen = inView ? passing.map((passes, row) => passes & Number(inView.has(row))) : passing;
    for (const columnId of columnIds.flatMap((id) => successorsOf(table, id))) {
      const earlier = cells.get(columnId);
      cells.set(columnId, earlier ? earlier.map((isIn, row) => isIn | chosen[row]) : chosen);
    }
  }
  return cells;
}

interface Chosen {
  readonly id: string;
  /** Grows whenever its cells are chosen again. */
  readonly at: number;
  /** A file has been loaded since. */
  readonly isOutdated: boolean;
  readonly finishedIn: Record<string, number>;
}

/** By run. */
export async function readChosenAt({ db }: Services, runs: readonly { id: string }[]) {
  const found = await db.$queryRaw<Chosen[]>`
    SELECT "jobRunId"::text AS id, sum(j."loadedAt")::int AS at, bool_or(j."loadedAt" < t."loadedAt") AS "isOutdated",
      json_strip_nulls(json_object_agg(t.id, "finishedIn")) AS "finishedIn"
    FROM "JobCells" j JOIN "Column" c ON c.id = j."columnId" JOIN "Table" t ON t.id = c."tableId"
    WHERE "jobRunId" = ANY (${runs.map(({ id }) => id)}::uuid[]) GROUP BY 1`;
  return new Map(found.map((run) => [run.id, run]));
}

/** The cells that a run started with, and those that later files have added. */
export function readJobCells({ db, cache }: Services, jobRunId: string, chosenAt = 0): Promise<JobCells> {
  return cache.load(`job-cells/${jobRunId}/${chosenAt}`, async () => {
    const stored = await db.jobCells.findMany({ where: { jobRunId } });
    const value = new Map<number, Uint8Array>();
    let bytes = 0;
    for (const alike of groupBy(stored, ({ rows }) => Buffer.from(rows).toString('latin1')).values()) {
      const mask = unpackRows(alike[0].rows);
      for (const { columnId } of alike) value.set(columnId, mask);
      bytes += mask.length;
    }
    return { value, bytes };
  });
}
