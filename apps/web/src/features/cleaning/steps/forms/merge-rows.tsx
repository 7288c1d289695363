import { useState } from 'react';
import { LinesField } from '@/features/cleaning/rules/form/lines-field';
import { ColumnField, ColumnsField } from '@/features/tables/selection/column-fields';
import { optionsOf, SelectField } from '@/ui/fields';
import { StepFrame } from '../step-frame';
import type { Step } from '../use-step';
import type { FormProps } from '../use-step-draft';

type Keep = NonNullable<Extract<Step, { kind: 'mergeRows' }>['otherwise']>;

const KEEPS = optionsOf<Keep>({
  commonest: 'The commonest value',
  first: 'The first row’s value',
  firstFilled: 'The first that is filled',
  lastFilled: 'The last that is filled',
  longest: 'The longest',
  highest: 'The highest',
  lowest: 'The lowest',
  sum: 'The sum',
  list: 'A list of them all',
});
const GROUPINGS = optionsOf({
  keys: 'Rows that agree in some columns',
  links: 'Rows linked under Duplicates',
});

export function MergeRowsForm({ draft, column }: FormProps) {
  const [by, setBy] = useState<'keys' | 'links'>('keys');
  const [keyIds, setKeyIds] = useState([column.id]);
  const [otherwise, setOtherwise] = useState<Keep>('commonest');
  const [lines, setLines] = useState<{ id: number; keep: Keep }[]>([]);
  const isLinked = by === 'links' || undefined;
  // Linked rows need no key, but a step must name one.
  const keys = isLinked ? [column.title] : draft.titlesOf(keyIds);
  const rules = lines.flatMap(({ id, keep }) => draft.titlesOf([id]).map((column) => ({ column, keep })));
  const free = draft.columns.find(({ id }) => !keyIds.includes(id) && !lines.some((line) => line.id === id));
  return (
    <StepFrame
      {...{ draft, isLinked }}
      action="Merge"
      prompt="Tick the columns in which duplicates agree."
      step={keys.length > 0 ? { kind: 'mergeRows', keys, otherwise, rules } : null}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField label="Duplicates are" autoFocus options={GROUPINGS} value={by} onChange={setBy} />
        <SelectField
          label="Where they differ, keep"
          options={KEEPS}
          value={otherwise}
          onChange={setOtherwise}
        />
      </div>
      {!isLinked && (
        <ColumnsField label="They agree in" columns={draft.columns} value={keyIds} onChange={setKeyIds} />
      )}
      <LinesField
        legend="Columns with a rule of their own"
        noun="rule"
        items={lines}
        next={free && { id: free.id, keep: otherwise }}
        onChange={setLines}
      >
        {(line, change, name) => (
          <div className="grid grid-cols-2 gap-2">
            <ColumnField
              hideLabel
              label={`Column of ${name}`}
              columns={draft.columns}
              value={line.id}
              onChange={(id) => change({ ...line, id })}
            />
            <SelectField
              hideLabel
              label={`What ${name} keeps`}
              options={KEEPS}
              value={line.keep}
              onChange={(keep) => change({ ...line, keep })}
            />
          </div>
        )}
      </LinesField>
    </StepFrame>
  );
}
