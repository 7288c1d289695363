import { markedRows } from '@emend/table';
import type { StepKind } from '../step-kind';

export const removeRows: StepKind<'removeRows'> = {
  describe: () => 'Remove rows',
  mapColumns: () => ({}),
  change: () => ({}),
  planRows: (_step, _sheet, { chosen }) => ({
    from: new Int32Array(chosen ? markedRows(chosen.map((mark) => 1 - mark)) : []),
  }),
};
