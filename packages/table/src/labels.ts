/** What a person says of one cell, as it was imported. */
export type CellLabel =
  | { readonly kind: 'right' }
  | { readonly kind: 'corrected'; readonly value: string }
  /** Wrong, but the right value is not known. */
  | { readonly kind: 'wrong' }
  | { readonly kind: 'unsure' };

/** A proposal for the cell was decided, perhaps unseen and along with the rest of its pattern. */
export interface ReviewLabel {
  readonly kind: 'accepted' | 'rejected';
  readonly value: string;
}

export interface LabelledRow {
  readonly row: number;
  /** One for each column. */
  readonly cells: readonly (CellLabel | ReviewLabel)[];
  /** Nobody was asked about this row: some of its cells were decided in review or in the grid. */
  readonly isIncidental?: boolean;
}

/** The label of someone who sees `value` and knows that it should be `truth`. */
export const labelFor = (value: string, truth: string): CellLabel =>
  value === truth ? { kind: 'right' } : { kind: 'corrected', value: truth };
