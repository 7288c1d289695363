'use client';

import { type Condition, OPERATORS, type RowFilter, takesValue } from '@emend/table/row-filter';
import { Plus, X } from 'lucide-react';
import { Button } from '@/ui/button';
import { optionsOf, SelectField, TextField } from '@/ui/fields';
import { type ColumnChoice, ColumnField } from './column-fields';

/** Edits the conditions that a row must all meet. They name columns by id. */
export function FilterEditor(props: {
  columns: readonly ColumnChoice[];
  value: RowFilter;
  /** Something else already leaves rows out. */
  isNarrowed?: boolean;
  onChange: (filter: Condition[]) => void;
}) {
  const { columns, value: filter, onChange } = props;
  const change = (index: number, changes: Partial<Condition>) =>
    onChange(filter.with(index, { ...filter[index], ...changes }));
  return (
    <div className="flex flex-col items-start gap-2">
      {filter.map(({ column, operator, value }, index) => (
        <div
          // biome-ignore lint/suspicious/noArrayIndexKey: a condition is known only by its place
          key={index}
          className="grid w-full grid-cols-[2.5rem_1fr_auto] items-center gap-2 max-sm:*:last:col-start-3 max-sm:*:last:row-start-1 max-sm:*:nth-3:col-start-2 max-sm:*:nth-4:col-start-2 sm:grid-cols-[2.5rem_1fr_8rem_1fr_auto]"
        >
          <span className="text-muted">{index === 0 ? 'where' : 'and'}</span>
          <ColumnField
            hideLabel
            label={`Column of condition ${index + 1}`}
            columns={columns}
            value={column}
            onChange={(column) => change(index, { column })}
          />
          <SelectField
            hideLabel
            label={`Test of condition ${index + 1}`}
            options={optionsOf(OPERATORS)}
            value={operator}
            onChange={(operator) => change(index, { operator })}
          />
          <TextField
            hideLabel
            label={`Value of condition ${index + 1}`}
            className={takesValue(operator) ? undefined : 'invisible'}
            value={value}
            onChange={(value) => change(index, { value })}
          />
          <Button
            small
            look="quiet"
            aria-label={`Remove condition ${index + 1}`}
            onClick={() => onChange(filter.toSpliced(index, 1))}
          >
            <X />
          </Button>
        </div>
      ))}
      <div className="flex items-center gap-3">
        {filter.length === 0 && !props.isNarrowed && <span className="text-muted">All rows</span>}
        <Button
          small
          disabled={columns.length === 0}
          onClick={() => onChange([...filter, { column: columns[0].id, operator: 'is', value: '' }])}
        >
          <Plus />
          Add a condition
        </Button>
      </div>
    </div>
  );
}
