import type { Factor, Flag, Proposal } from '@emend/table';

// Findings that a method is told rather than works out.

const KNOWN: readonly Factor[] = [{ role: 'detector', key: 'known-errors', name: 'Known errors' }];
const LABELLED_WRONG: readonly Factor[] = [{ role: 'detector', key: 'labelled-wrong', name: 'Labels' }];
const LABELLED_VALUE: readonly Factor[] = [
  ...LABELLED_WRONG,
  { role: 'repairer', key: 'labelled-value', name: 'Labels' },
];
const CORRECTED = 'Corrected in a labelled row';

export const knownErrorFlag = (row: number): Flag => ({
  row,
  confidence: 1,
  reason: 'Given as a known error',
  factors: KNOWN,
});

export const labelledWrongFlag = (row: number): Flag => ({
  row,
  confidence: 1,
  reason: 'Labelled wrong',
  factors: LABELLED_WRONG,
});

export const correctedCell = (row: number, after: string): Proposal => ({
  row,
  after,
  confidence: 1,
  reason: CORRECTED,
  pattern: CORRECTED,
  factors: LABELLED_VALUE,
});
