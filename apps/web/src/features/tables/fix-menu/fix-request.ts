import type { View } from '@emend/core/view';
import type { Input } from '@/server/calls';

export type Fix = Input<'previewFix'>['fix'];
export type Example = Input<'learnFix'>['examples'][number];

export interface IdenticalRequest {
  from: string;
  to: string;
  /** Where to look, if not in the grid's view. */
  view?: View;
  onChanged?: (to: string) => void;
}

/** Which dialog to open, and what it starts with. */
export type FixRequest = { columnId: number; mayChooseColumn?: boolean } & (
  | ({ kind: 'identical' } & IdenticalRequest)
  | { kind: 'example'; examples?: Example[] }
  | { kind: 'replace' | 'spaces' | 'case' | 'style' | 'merge' }
);

export interface FixProps {
  columnId: number;
  onClose: () => void;
}

export const FIX_TITLES: Record<Fix['kind'], string> = {
  identical: 'Change identical cells',
  replace: 'Find and replace',
  spaces: 'Trim spaces',
  case: 'Change case',
  style: 'Write in one style',
  merge: 'Merge similar spellings',
  example: 'Fix by example',
};
