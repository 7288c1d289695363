import { counted } from '@emend/text/words';
import { useState } from 'react';
import { ColumnsField } from '@/features/tables/selection/column-fields';
import { StepFrame } from '../step-frame';
import type { FormProps } from '../use-step-draft';

export function RemoveColumnsForm({ draft, column }: FormProps) {
  const [ids, setIds] = useState([column.id]);
  const columns = draft.titlesOf(ids);
  return (
    <StepFrame
      draft={draft}
      action={`Remove ${counted(columns.length, 'column')}`}
      prompt="Tick the columns to remove."
      step={columns.length > 0 ? { kind: 'removeColumns', columns } : null}
    >
      <ColumnsField label="Columns" columns={draft.columns} value={ids} onChange={setIds} />
    </StepFrame>
  );
}
