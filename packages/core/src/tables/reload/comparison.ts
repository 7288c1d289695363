import { type Column, countRows, rowsWhere, sameCells, valueAt } from '@emend/table';
import { z } from 'zod';
import { type ColumnSnapshot, stateAt } from '../../ledger/snapshot/column-snapshot';
import { CHANGED, RIGHT } from '../../ledger/snapshot/marks';
import { LOAD_MODES } from '../../platform/table/loads';
import { type Conflict, conflictSchema, inOrder } from './conflicts';
import type { Matching } from './match-rows';
import { driftSchema, recipeReportSchema } from './report';

const ROWS_NAMED = 10;

/** How many rows of the file, and the first few, counted from 0. */
const fileRowsSchema = z.object({ count: z.int(), first: z.array(z.int()) });

/** How a file compares with the table that it goes into. Stored, so fields may be added but not changed. */
export const comparisonSchema = z.object({
  rows: z.object({ same: z.int(), changed: z.int(), added: z.int(), removed: z.int() }),
  changedCells: z.array(z.object({ columnId: z.int(), count: z.int() })),
  /** What became of the cells that had been fixed or confirmed, in rows that the file has. */
  decided: z.object({
    fixesCarried: z.int(),
    confirmationsCarried: z.int(),
    mended: z.int(),
    lapsed: z.int(),
  }),
  blankKeys: fileRowsSchema,
  repeatedKeys: fileRowsSchema,
  otherRecords: fileRowsSchema.default({ count: 0, first: [] }),
  knownRows: fileRowsSchema.default({ count: 0, first: [] }),
  keyColumnIds: z.array(z.int()).optional(),
  mode: z.enum(LOAD_MODES).default('replace'),
  recipe: recipeReportSchema.default({ fixedCount: 0, steps: [] }),
  drift: z.array(driftSchema).default([]),
});

/** A trial stores its conflicts beside the rest. */
export const trialSchema = z.object({ keyColumnIds: z.array(z.int()), conflicts: z.array(conflictSchema) });

export type Comparison = z.infer<typeof comparisonSchema>;

interface ComparedColumn {
  readonly id: number;
  readonly snapshot: ColumnSnapshot;
  /** By row id, as the load would leave it. */
  readonly after: Column;
}

const named = (rows: Uint32Array = new Uint32Array()) => ({
  count: rows.length,
  first: [...rows.subarray(0, ROWS_NAMED)],
});

/** `rowIds` are the rows that the table would have. */
export function compare(
  columns: readonly ComparedColumn[],
  present: Uint8Array,
  rowIds: Uint32Array,
  matching: Matching,
) {
  const conflicts: Conflict[] = [];
  const [isChanged, isKept] = [new Uint8Array(present.length), new Uint8Array(present.length)];
  for (let place = 0; place < rowIds.length; place++)
    if (rowIds[place] < present.length) isKept[rowIds[place]] = 1;
  const stayingIds = rowsWhere(present.length, (id) => present[id] && isKept[id]);
  const decided = { fixesCarried: 0, confirmationsCarried: 0, mended: 0, lapsed: 0 };
  const changedCells = columns.map(({ id: columnId, snapshot, after }) => {
    const isSame = sameCells(snapshot.imported, after);
    let count = 0;
    for (let place = 0; place < stayingIds.length; place++) {
      const id = stayingIds[place];
      if (isSame(id, id)) continue;
      count++;
      isChanged[id] = 1;
    }
    for (const cells of [snapshot.decided, snapshot.departed])
      for (const id of cells.rowsMarked(CHANGED | RIGHT)) {
        if (!isKept[id]) continue;
        if (isSame(id, id)) {
          decided[cells.marksAt(id) & CHANGED ? 'fixesCarried' : 'confirmationsCarried']++;
          continue;
        }
        const [state, was, is] = [stateAt(snapshot, id), valueAt(snapshot.imported, id), valueAt(after, id)];
        if (state.value === is) {
          decided.mended++;
          continue;
        }
        decided.lapsed++;
        conflicts.push({ columnId, row: id, ours: state.value, oldSource: was, newSource: is });
      }
    return { columnId, count };
  });
  const [staying, changed, before] = [stayingIds.length, countRows(isChanged), countRows(present)];
  const comparison = {
    rows: { same: staying - changed, changed, added: rowIds.length - staying, removed: before - staying },
    changedCells: changedCells.filter(({ count }) => count > 0),
    decided,
    blankKeys: named(matching.blankKeys),
    repeatedKeys: named(matching.repeatedKeys),
    otherRecords: named(matching.otherRecords),
    knownRows: named(matching.knownRows),
    keyColumnIds: matching.keyColumnIds,
  };
  return { comparison, conflicts: inOrder(conflicts) };
}
