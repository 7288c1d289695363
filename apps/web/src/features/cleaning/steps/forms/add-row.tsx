import { useState } from 'react';
import { ValueField } from '@/features/cleaning/bulk/value-field';
import { Field } from '@/ui/fields';
import { StepFrame } from '../step-frame';
import type { FormProps } from '../use-step-draft';

export function AddRowForm({ draft }: FormProps) {
  const [values, setValues] = useState<Record<number, string>>({});
  const cells = draft.columns.flatMap(({ id, title }) =>
    values[id] ? { column: title, value: values[id] } : [],
  );
  return (
    <StepFrame draft={draft} action="Add the row" appliesOnEnter step={{ kind: 'addRow', cells }}>
      <div className="-m-1 grid max-h-[36vh] gap-x-3 gap-y-2 overflow-y-auto p-1 sm:grid-cols-3">
        {draft.columns.map((column, at) => (
          <Field
            key={column.id}
            label={column.title}
            className="wrap-anywhere"
            control={({ id }) => (
              <ValueField
                id={id}
                autoFocus={at === 0}
                value={values[column.id] ?? ''}
                onChange={(value) => setValues({ ...values, [column.id]: value })}
              />
            )}
          />
        ))}
      </div>
    </StepFrame>
  );
}
