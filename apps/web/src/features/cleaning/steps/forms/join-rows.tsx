import { useState } from 'react';
import { ColumnsField } from '@/features/tables/selection/column-fields';
import { SeparatorField } from '../step-fields';
import { StepFrame } from '../step-frame';
import { useListSeparator } from '../use-list-separator';
import type { FormProps } from '../use-step-draft';

export function JoinRowsForm({ draft, column }: FormProps) {
  const [splitAt = '; '] = useListSeparator(column.id);
  const [separator, setSeparator] = useState(splitAt);
  const [keyIds, setKeyIds] = useState<number[]>([]);
  const keys = draft.titlesOf(keyIds);
  return (
    <StepFrame
      draft={draft}
      action="Join"
      step={{ kind: 'joinRows', column: column.title, separator, keys: keys.length > 0 ? keys : undefined }}
    >
      <SeparatorField to="join" autoFocus value={separator} onChange={setSeparator} />
      <ColumnsField
        label={`Join neighbouring rows that agree in ${keys.length > 0 ? 'these columns' : 'every other column, or only in'}`}
        columns={draft.columns.filter(({ id }) => id !== column.id)}
        value={keyIds}
        onChange={setKeyIds}
      />
    </StepFrame>
  );
}
