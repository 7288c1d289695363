import { ArrowLeft, ArrowRight } from 'lucide-react';
import { useState } from 'react';
import { ColumnField } from '@/features/tables/selection/column-fields';
import { Button } from '@/ui/button';
import { SelectField } from '@/ui/fields';
import { leadersOf } from '../column-order';
import { StepFrame } from '../step-frame';
import type { FormProps } from '../use-step-draft';

export function ReorderForm({ draft, column }: FormProps) {
  const ids = draft.columns.map(({ id }) => id);
  const [wanted, setWanted] = useState(ids);
  const [movedId, setMovedId] = useState(column.id);
  // Someone else may have added or removed a column since.
  const order = [...new Set([...wanted.filter((id) => ids.includes(id)), ...ids])];
  const others = order.filter((id) => id !== movedId);
  const place = order.indexOf(movedId);
  const moveTo = (to: number) => setWanted(others.toSpliced(to, 0, movedId));
  const places = ['First', ...draft.titlesOf(others).map((title) => `After ${title}`)];
  const columns = draft.titlesOf(leadersOf(ids, order));
  return (
    <StepFrame
      draft={draft}
      action="Reorder"
      prompt="Give a column its new place. You can move several, one after another."
      step={columns.length > 0 ? { kind: 'reorder', columns } : null}
    >
      <div className="grid grid-cols-[1fr_auto_auto] items-end gap-3 sm:grid-cols-[1fr_1fr_auto_auto]">
        <ColumnField
          label="Column"
          className="max-sm:col-span-full"
          columns={draft.columns}
          value={movedId}
          onChange={setMovedId}
        />
        <SelectField
          label="Place"
          autoFocus
          options={places.map((label, value) => ({ value, label }))}
          value={place}
          onChange={moveTo}
        />
        <Button repeats aria-label="Move left" onClick={() => moveTo(Math.max(0, place - 1))}>
          <ArrowLeft />
        </Button>
        <Button repeats aria-label="Move right" onClick={() => moveTo(place + 1)}>
          <ArrowRight />
        </Button>
      </div>
    </StepFrame>
  );
}
