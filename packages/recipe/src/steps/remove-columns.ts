import type { StepKind } from '../step-kind';
import { quoteAll } from '../words';

export const removeColumns: StepKind<'removeColumns'> = {
  describe: ({ columns }) => `Remove ${quoteAll(columns)}`,
  mapColumns: ({ columns }, rename) => ({ columns: columns.map(rename) }),
  change: ({ columns }) => ({ removes: columns }),
};
