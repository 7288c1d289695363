import { describeFacet, type Facet, type Names, type View } from '@emend/core/view';
import { X } from 'lucide-react';
import type { ColumnChoice } from '@/features/tables/selection/column-fields';

function Chip({ text, onOpen, onClear }: { text: string; onOpen?: () => void; onClear: () => void }) {
  const Label = onOpen ? 'button' : 'span';
  return (
    <li className="flex h-6 min-w-0 items-center rounded-full bg-accent-soft text-accent text-xs">
      <Label
        title={text}
        onClick={onOpen}
        className="max-w-80 truncate whitespace-pre rounded-full pl-2.5 font-medium"
      >
        {text}
      </Label>
      <button
        type="button"
        aria-label={`Clear: ${text}`}
        onClick={onClear}
        className="grid size-6 shrink-0 place-items-center rounded-full hover:bg-accent/15"
      >
        <X aria-hidden="true" className="size-3" />
      </button>
    </li>
  );
}

/** Each part of a view in words, with a button that clears it. */
export function ViewChips(props: {
  view: View;
  columns: readonly ColumnChoice[];
  ruleName?: Names['rule'];
  onChange: (view: View) => void;
  onOpen?: (facet: Facet) => void;
}) {
  const { view, columns, onChange, onOpen } = props;
  const { facets, search, sort } = view;
  const column = (id: number) => columns.find((other) => other.id === id)?.title ?? 'A missing column';
  return (
    <ul aria-label="Filters" className="flex min-w-0 flex-wrap gap-1">
      {[...facets.entries()].map(([place, facet]) => {
        const text = describeFacet(facet, { column, rule: props.ruleName });
        return (
          <Chip
            key={place}
            text={
              facet.kind !== 'rule' && facet.columnId !== undefined
                ? text
                : text[0].toUpperCase() + text.slice(1)
            }
            onOpen={onOpen && (() => onOpen(facet))}
            onClear={() => onChange({ ...view, facets: facets.toSpliced(place, 1) })}
          />
        );
      })}
      {search && (
        <Chip text={`A cell contains “${search}”`} onClear={() => onChange({ ...view, search: '' })} />
      )}
      {sort && (
        <Chip
          text={`Sorted by ${column(sort.columnId)}${sort.descending ? ', descending' : ''}`}
          onClear={() => onChange({ ...view, sort: undefined })}
        />
      )}
    </ul>
  );
}
