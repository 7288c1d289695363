import type { Input } from '@/server/calls';

export const STEP_TITLES = {
  rename: 'Rename',
  reorder: 'Move or reorder',
  duplicate: 'Duplicate',
  removeColumns: 'Remove',
  split: 'Split into columns',
  merge: 'Merge columns',
  convert: 'Convert to a type',
  fillDown: 'Fill down',
  lookUp: 'Look up in another table',
  formula: 'Use a formula',
  addRow: 'Add a row',
  removeRows: 'Remove rows',
  splitRows: 'Split lists into rows',
  joinRows: 'Join rows into lists',
  mergeRows: 'Merge duplicates',
};

export type StepKind = keyof typeof STEP_TITLES;

/** The rows of the grid's selected block, as a stretch of the view that was on screen. */
export type Selection = Omit<Input<'findRowsSeen'>, 'tableId'>;

/** Which dialog to open, and where the person was. */
export interface StepRequest {
  kind: StepKind;
  columnId: number;
  selection?: Selection;
}
