import { type Column, textsOf, valueAt } from '@emend/table';
import type { ColumnFormat } from '@emend/values';
import type { ColumnLabel } from '../../labels/column-labels';
import { memoise } from '../../memoise';
import { byValue } from './by-value';
import { type ChangeKind, kindOfChange } from './change-kind';
import type { Corrector, Suggestion } from './corrector';

/** What a corrector suggested first for a labelled cell, while blind to that label. */
export interface Trial extends Suggestion {
  /** Undefined if it suggested what the cell holds. */
  readonly kind?: ChangeKind;
  readonly isHit: boolean;
  readonly wasWrong: boolean;
}

/** The share of `trials` that pass, where `prior` counts as `weight` trials. Half-hearted ones count for less. */
export function shareOf(
  trials: readonly Trial[],
  outcome: 'isHit' | 'wasWrong',
  prior: number,
  weight: number,
): number {
  let [passed, all] = [prior * weight, weight];
  for (const trial of trials) {
    all += trial.score;
    if (trial[outcome]) passed += trial.score;
  }
  return passed / all;
}

/** How many times as common as a typo the value that it stands for must be. */
const COMMONER = 3;

/** What a column's labelled cells, right and wrong, say of each corrector and each kind of change. */
export function columnRecords(
  cells: Column,
  counts: Uint32Array,
  labels: readonly ColumnLabel[],
  format?: ColumnFormat,
) {
  const values = textsOf(cells);
  const repeated = new Map<string, number>();
  for (let code = 0; code < counts.length; code++)
    if (counts[code] > 1) repeated.set(values.at(code), counts[code]);
  const textOf = byValue(counts, (code) => values.at(code));
  const kindsOf = byValue(counts, (code) =>
    memoise((after: string) =>
      kindOfChange(format, textOf(code), after, (repeated.get(after) ?? 0) >= COMMONER * counts[code]),
    ),
  );
  const kindAt = (row: number, after: string) =>
    after === textOf(cells.codes[row]) ? undefined : kindsOf(cells.codes[row])(after);
  const known = labels.flatMap(({ row, wrong, correction }) => {
    const truth = wrong ? correction : valueAt(cells, row);
    return truth === undefined ? [] : [{ row, wrong, truth }];
  });
  /** What the labelled cells with this code should hold. */
  const truthsOf = byValue(counts, (code) =>
    known.filter(({ row }) => cells.codes[row] === code).map(({ truth }) => truth),
  );
  // That an edit suits a copy of the value that taught it does not show that it suits other values.
  const isFairTest = (corrector: Corrector, row: number, { value, count, edit }: Suggestion) =>
    edit === undefined ||
    corrector.repeatsLabels ||
    count >= truthsOf(cells.codes[row]).filter((truth) => truth === value).length;
  const isOutOfStyle = memoise((value: string) => (format?.restyle(value)?.text ?? value) !== value);
  const keepsToStyle = !known.some(({ truth }) => isOutOfStyle(truth));
  return {
    kindAt,
    /** Whether a value departs from a house style that every labelled cell keeps to. */
    breaksStyle: (value: string) => keepsToStyle && isOutOfStyle(value),
    isReadable: (row: number) => format?.restyle(valueAt(cells, row)) !== undefined,
    /** The share of the column's cells that hold a value, if more than one does. */
    frequencyOf: (value: string) => (repeated.get(value) ?? 0) / cells.codes.length,
    precedentsOf: memoise(
      (kind: ChangeKind) => known.filter(({ row, truth }) => kindAt(row, truth) === kind).length,
    ),
    truthsOf,
    trialsOf: memoise((corrector: Corrector): Trial[] =>
      known.flatMap(({ row, wrong, truth }) =>
        corrector
          .suggest(row, true)
          .slice(0, 1)
          .filter((first) => isFairTest(corrector, row, first))
          .map((first) => ({
            ...first,
            kind: kindAt(row, first.value),
            isHit: first.value === truth,
            wasWrong: wrong,
          })),
      ),
    ),
  };
}

export type ColumnRecords = ReturnType<typeof columnRecords>;
