import { quote } from '@emend/text';
import type { StepKind } from '../step-kind';

export const rename: StepKind<'rename'> = {
  describe: ({ column, to }) => `Rename ${quote(column)} to ${quote(to)}`,
  mapColumns: ({ column }, rename) => ({ column: rename(column) }),
  change: ({ column, to }) => ({ renames: [column, to] }),
};
