import type { Proposal } from '@emend/table';
import { isNull, tidySpaces } from '@emend/text';
import type { ColumnMode } from './settings';

const holdsNothing = (text: string) => isNull(tidySpaces(text));

/** Whether a mode lets a program speak of a cell, with this proposal or with none. */
export const MODE_ALLOWS: Record<
  ColumnMode,
  (before: string, proposal?: Pick<Proposal, 'after' | 'isTidying'>) => boolean
> = {
  'leave-alone': () => false,
  'never-fill': (before, proposal) => !holdsNothing(before) || (!!proposal && holdsNothing(proposal.after)),
  'format-only': (_, proposal) => proposal?.isTidying === true,
};
