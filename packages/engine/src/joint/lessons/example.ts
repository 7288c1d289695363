import type { CellLabel, LabelledRow, ReviewLabel } from '@emend/table';
import type { Lexicon } from '../values/lexicon';
import type { Value } from '../values/value';

/** What someone has said of one cell. */
export interface Example {
  readonly row: number;
  readonly value: Value;
  /** A rejection says only that `rejected` is not the right value. */
  readonly verdict: 'right' | 'wrong' | 'rejection';
  /** The right value, if it is known. */
  readonly truth: Value | undefined;
  readonly rejected: string | undefined;
  /** Accepted with its whole pattern, perhaps unseen, rather than looked at for itself. */
  readonly isAccepted: boolean;
}

/** One cell of a labelled row. */
export interface CellInRow {
  readonly row: number;
  readonly label: CellLabel | ReviewLabel;
}

/** What these rows say of one column. */
export const cellsIn = (labels: readonly LabelledRow[], column: number): CellInRow[] =>
  labels.flatMap(({ row, cells }) => (cells[column].kind === 'unsure' ? [] : { row, label: cells[column] }));

/** A pattern is judged at a glance, and its cells are much alike. */
export const REVIEW_WEIGHT = 0.3;

export function exampleOf(
  lexicon: Lexicon,
  row: number,
  label: CellLabel | ReviewLabel,
): Example | undefined {
  if (label.kind === 'unsure') return undefined;
  const value = lexicon.inRow(row);
  const example = (verdict: Example['verdict'], truth?: Value, rejected?: string): Example => ({
    row,
    value,
    verdict,
    truth,
    rejected,
    isAccepted: label.kind === 'accepted',
  });
  if (label.kind === 'wrong') return example('wrong');
  if (label.kind === 'rejected') return example('rejection', undefined, label.value);
  if (label.kind === 'right' || label.value === value.text) return example('right', value);
  return example('wrong', lexicon.of(label.value));
}
