import { Checklist, SelectField } from '@/ui/fields';

export interface ColumnChoice {
  readonly id: number;
  readonly title: string;
}

interface Props<Value> {
  label: string;
  columns: readonly ColumnChoice[];
  value: Value;
  onChange: (value: Value) => void;
}

const asOptions = (columns: readonly ColumnChoice[]) =>
  columns.map(({ id, title }) => ({ value: id, label: title }));

export function ColumnField({
  columns,
  ...field
}: Props<number> & { hideLabel?: boolean; hint?: string; className?: string }) {
  return <SelectField {...field} options={asOptions(columns)} />;
}

/** In the table's order, however they were ticked, so that the same choice is the same value. */
export const ColumnsField = ({ label, columns, value, onChange }: Props<number[]>) => (
  <Checklist
    legend={label}
    className="max-h-44 grid-cols-[repeat(auto-fill,minmax(9rem,1fr))] gap-y-1! touch:gap-y-3! overflow-auto rounded-md border px-3 py-2"
    options={asOptions(columns)}
    value={value}
    onChange={(ids) => onChange(columns.flatMap(({ id }) => (ids.includes(id) ? id : [])))}
  />
);
