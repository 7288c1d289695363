import type { MethodName } from '@emend/engine';
import { type LabelledRow, labelFor, seededRandom, valueAt } from '@emend/table';
import type { Benchmark } from './tables';

/** One method on one table. */
export interface Trial {
  readonly source: string;
  readonly method: MethodName;
  readonly seed: number;
  readonly budget: number;
  readonly knownErrors: boolean;
  readonly threads?: number;
}

const labelAt = ({ dirty, clean }: Benchmark, row: number, column: number) =>
  labelFor(valueAt(dirty.columns[column], row), valueAt(clean.columns[column], row));

/** For each column, the rows that are wrong. */
export const errorsIn = (tables: Benchmark): number[][] =>
  tables.dirty.columns.map(({ codes }, column) =>
    [...codes.keys()].filter((row) => labelAt(tables, row, column).kind !== 'right'),
  );

/** Answers from the clean table. The errors that it overlooks are the same whichever method asks, and whenever. */
export const labeller =
  (tables: Benchmark, seed: number, overlooked = 0) =>
  async (row: number): Promise<LabelledRow> => ({
    row,
    cells: tables.dirty.columns.map((_, column) =>
      seededRandom(seed, 'overlooked', row, column)() < overlooked
        ? { kind: 'right' }
        : labelAt(tables, row, column),
    ),
  });
