import type { StepKind } from '../step-kind';
import { quoteAll } from '../words';

export const reorder: StepKind<'reorder'> = {
  describe: ({ columns }) => `Put ${quoteAll(columns)} first`,
  mapColumns: ({ columns }, rename) => ({ columns: columns.map(rename) }),
  change: ({ columns }) => ({ leads: columns }),
};
