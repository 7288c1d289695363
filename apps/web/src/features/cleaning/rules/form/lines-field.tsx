import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/ui/button';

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
