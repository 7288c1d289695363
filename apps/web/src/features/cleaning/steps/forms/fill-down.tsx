import { useState } from 'react';
import { ColumnsField } from '@/features/tables/selection/column-fields';
import { StepFrame } from '../step-frame';
import type { FormProps } from '../use-step-draft';

export function FillDownForm({ draft, column }: FormProps) {
  const [ids, setIds] = useState([column.id]);
  const columns = draft.titlesOf(ids);
  return (
    <StepFrame
      draft={draft}
      action="Fill down"
      prompt="Tick the columns to fill."
      step={columns.length > 0 ? { kind: 'fillDown', columns } : null}
    >
      <p className="text-muted">
        Each blank takes the last value above it, in the table’s own order, whatever the sort.
      </p>
      <ColumnsField label="Columns" columns={draft.columns} value={ids} onChange={setIds} />
    </StepFrame>
  );
}
