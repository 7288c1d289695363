import { columnsAfter, columnsWritten, type Sheet, type Step, sourcesOf } from '@emend/recipe';
import { type Column, columnOf, laidOver, textsOf } from '@emend/table';
import type { LaidOutColumn } from '../../platform/table/layouts';
import { distinct } from './marks';
import type { BoundStep } from './recipe-steps';

// A stored step is never reworded. The columns that it names go by those names while it runs, and the others by names
// that nobody would give. So it survives any rename, and its errors say nothing of columns that it does not name.

const nameIn = ({ columns }: BoundStep, columnId: number) =>
  columns.find(({ id }) => id === columnId)?.title ?? `\0${columnId}`;

const idIn = ({ columns }: BoundStep, name: string) => columns.find(({ title }) => title === name)?.id;

const isEveryRow = (rows: Uint32Array, count: number) =>
  rows.length === count && rows.every((row, place) => row === place);

/** These rows of a column that goes by row id. */
export const inRows = (column: Column, rows: Uint32Array): Column =>
  isEveryRow(rows, column.codes.length)
    ? column
    : columnOf(
        textsOf(column),
        rows.map((row) => column.codes[row]),
      );

/** The reverse. The other rows have the values of `rest`. */
export const byRowId = (cells: Column, rows: Uint32Array, rest: Column): Column =>
  isEveryRow(rows, rest.codes.length) ? cells : laidOver(cells, rows, rest);

/** What a step runs on. A column that it does not read is blank. */
export function sheetFor(
  bound: BoundStep,
  columns: readonly { id: number }[],
  rows: Uint32Array,
  cellsOf: (columnId: number) => Column | undefined,
): Sheet {
  const blank = { values: [''], codes: new Uint32Array(rows.length) };
  return {
    rowCount: rows.length,
    columns: columns.map(({ id }) => {
      const cells = cellsOf(id);
      return { id, name: nameIn(bound, id), cells: cells ? inRows(cells, rows) : blank };
    }),
  };
}

/** Gives the ids of a step's new columns in turn. Until they are stored, those are −1, −2… */
export function idGiver({ madeIds = [] }: BoundStep): () => number {
  let count = 0;
  return () => madeIds[count++] ?? -count;
}

export const isKind = ({ kind }: Step, ...kinds: Step['kind'][]): boolean => kinds.includes(kind);

/** It touches no cell. */
export const isCosmetic = (step: Step): boolean => isKind(step, 'rename', 'reorder');

/** It moves values from row to row in every column. */
export const movesCells = (step: Step): boolean => isKind(step, 'splitRows', 'joinRows', 'mergeRows');

/** The columns whose cells it needs. */
export function idsRead(bound: BoundStep, columns: readonly { id: number }[]): number[] {
  if (isCosmetic(bound.step) || isKind(bound.step, 'removeColumns')) return [];
  return (movesCells(bound.step) ? columns : bound.columns).map(({ id }) => id);
}

/** By id, each column that it makes or gives new values, with those that the values come from or are chosen by. */
export function sourceIdsOf(bound: BoundStep): Map<number, number[]> {
  const { step } = bound;
  const nextId = idGiver(bound);
  // A new column may take the name of one that goes.
  const isAdding = 'into' in step && step.into !== undefined;
  const sources = sourcesOf(step);
  return new Map(
    columnsWritten(step).map((name) => [
      isAdding ? nextId() : (idIn(bound, name) as number),
      (sources.get(name) ?? []).flatMap((source) => idIn(bound, source) ?? []),
    ]),
  );
}

export const withoutWhere = <Kind extends Step>(bound: BoundStep<Kind>): BoundStep<Kind> => ({
  ...bound,
  step: { ...bound.step, where: undefined },
});

/** The columns as a step leaves them, short of their bases. */
export function arrange(bound: BoundStep, columns: readonly LaidOutColumn[]): LaidOutColumn[] {
  const nextId = idGiver(bound);
  const sources = sourceIdsOf(withoutWhere(bound));
  const isHandedDown = isKind(bound.step, 'duplicate', 'split', 'merge', 'convert');
  const named = columns.map((column) => ({ column, name: nameIn(bound, column.id) }));
  const after = columnsAfter(bound.step, named, (header) => {
    const id = nextId();
    const parents = columns.filter((column) => isHandedDown && sources.get(id)?.includes(column.id));
    const heirOf = distinct(parents.flatMap((parent) => [parent.id, ...parent.heirOf]));
    return { name: header, column: { id, header, baseAt: null, heirOf } };
  });
  const { step } = bound;
  return after.map(({ column }) =>
    step.kind === 'rename' && column.id === idIn(bound, step.column)
      ? { ...column, header: step.to }
      : column,
  );
}
