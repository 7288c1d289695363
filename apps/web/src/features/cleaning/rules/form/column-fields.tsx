import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ColumnChoice } from '@/features/tables/selection/filter-editor';
import { Button } from '@/ui/button';
import { Checkbox, SelectField, toggled } from '@/ui/fields';

interface Props<Value> {
  label: string;
  columns: readonly ColumnChoice[];
  value: Value;
  onChange: (value: Value) => void;
}

export function ColumnField({ columns, ...field }: Props<number> & { hideLabel?: boolean; hint?: string }) {
  return <SelectField {...field} options={columns.map(({ id, title }) => ({ value: id, label: title }))} />;
}

/** In the table's order, however they were ticked, so that the same choice is the same rule. */
export function ColumnsField({ label, columns, value, onChange }: Props<number[]>) {
  const inOrder = (ids: number[]) => columns.flatMap(({ id }) => (ids.includes(id) ? id : []));
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{label}</legend>
      <div className="grid max-h-44 grid-cols-[repeat(auto-fill,minmax(9rem,1fr))] gap-x-4 gap-y-1 overflow-auto rounded-md border px-3 py-2">
        {columns.map(({ id, title }) => (
          <Checkbox
            key={id}
            label={title}
            checked={value.includes(id)}
            onChange={(isIn) => onChange(inOrder(toggled(value, id, isIn)))}
          />
        ))}
      </div>
    </fieldset>
  );
}

/** A list of like lines, to add to and take from. */
export function LinesField<Item>(props: {
  legend: string;
  noun: string;
  items: readonly Item[];
  /** What the button adds, if anything is left to add. */
  next: Item | undefined;
  onChange: (items: Item[]) => void;
  children: (item: Item, change: (item: Item) => void, name: string) => ReactNode;
}) {
  const { legend, noun, items, next, onChange } = props;
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1 font-medium">{legend}</legend>
      {[...items.entries()].map(([place, item]) => (
        <div key={place} className="flex items-start gap-2">
          <div className="min-w-0 flex-1">
            {props.children(item, (changed) => onChange(items.with(place, changed)), `${noun} ${place + 1}`)}
          </div>
          <Button
            small
            look="quiet"
            className="mt-0.5"
            aria-label={`Remove ${noun} ${place + 1}`}
            onClick={() => onChange(items.toSpliced(place, 1))}
          >
            <X />
          </Button>
        </div>
      ))}
      <Button
        small
        className="self-start"
        disabled={!next}
        onClick={() => next && onChange([...items, next])}
      >
        <Plus />
        Add a {noun}
      </Button>
    </fieldset>
  );
}
