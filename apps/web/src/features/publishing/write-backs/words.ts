import { counted } from '@emend/text/words';
import { sourceName } from '@/features/tables/sources/source-name';
import type { Output } from '@/server/calls';

export type WriteBack = Output<'listWriteBacks'>['writeBacks'][number];

const TITLES = {
  check: 'Dry run on',
  update: 'Update of',
  revert: 'Revert of',
  table: 'New table',
  file: 'New file',
};

export const titleOf = ({ action, target }: WriteBack) => `${TITLES[action]} ${sourceName(target)}`;

export function outcomeOf({ action, state, isActive, summary }: WriteBack): string {
  if (isActive) return 'Under way';
  if (state !== 'succeeded') return 'Failed';
  if (!summary) return 'Done';
  if (summary.rowCount !== undefined) return `${counted(summary.rowCount, 'row')} written`;
  const verb = { check: 'to write', revert: 'put back' }[action as string] ?? 'written';
  const conflicts = summary.conflictCount > 0 ? `, ${counted(summary.conflictCount, 'conflict')}` : '';
  return `${counted(summary.counts.written ?? 0, 'cell')} ${verb}${conflicts}`;
}
