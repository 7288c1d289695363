import { MAX_CHOICE_LENGTH, MAX_LISTED } from '@emend/core/view';
import { figure } from '@emend/text/words';
import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { useBulkFix } from '@/features/tables/fix-menu/fix-menu';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { CellText } from '@/ui/cell/cell-text';
import { toggled } from '@/ui/fields';
import { Choice, Switch } from './choices';
import { FacetSense } from './facet-sense';
import { RangeFacet } from './range-facet';
import { StateChoices, Uncounted } from './row-facets';
import { SeparatorField } from './separator-field';
import { describeCounts } from './small-profile';
import { useGridView } from './use-grid-view';
import { useViewQuery } from './use-view-query';

type Counted = Output<'countColumnFacet'>;
type By = Counted['by'];

const ORDERS = { commonest: 'Most', rarest: 'Fewest', name: 'A to Z' };
type Listing = { find: string; order: keyof typeof ORDERS; limit: number };
const FIRST_LISTING: Listing = { find: '', order: 'commonest', limit: 50 };

function ListedFacet(props: {
  subject: { kind: 'value' | 'shape'; columnId: number };
  /** That of the list, if it is of items. */
  separator?: string;
  list: NonNullable<Counted['list']>;
  listing: Listing;
  onListing: (listing: Listing) => void;
}) {
  const { subject, separator, list, listing, onListing } = props;
  const { view, facetOn, setFacet } = useGridView();
  const openFix = useBulkFix();
  const facet = facetOn(subject);
  const chosen = facet?.values ?? [];
  const choose = (values: string[]) =>
    setFacet(
      subject,
      values.length > 0 ? { ...subject, ...facet, values, ...(separator && { separator }) } : null,
    );
  const edit = (from: string) =>
    openFix?.({
      kind: 'identical',
      columnId: subject.columnId,
      from,
      to: from,
      // The cells that the facet counts, which its own ticks do not narrow.
      view: { ...view, facets: view.facets.filter((other) => other !== facet) },
      // A tick follows its value.
      onChanged: (to) =>
        chosen.includes(from) && choose([...new Set(chosen.map((value) => (value === from ? to : value)))]),
    });
  const most = Math.max(...list.items.map(({ count }) => count));
  return (
    <>
      <div className="flex gap-1">
        <input
          aria-label={`Find a ${subject.kind}`}
          placeholder={`Find a ${subject.kind}`}
          autoComplete="off"
          maxLength={MAX_CHOICE_LENGTH}
          className="field h-7 min-w-0 px-2 text-xs"
          value={listing.find}
          onChange={({ target }) => onListing({ ...listing, find: target.value })}
        />
        <select
          aria-label="Order"
          className="field h-7 w-auto! px-1 py-0 text-xs"
          value={listing.order}
          onChange={({ target }) => onListing({ ...listing, order: target.value as Listing['order'] })}
        >
          {Object.entries(ORDERS).map(([order, title]) => (
            <option key={order} value={order}>
              {title}
            </option>
          ))}
        </select>
      </div>
      <div className="flex max-h-51 flex-col overflow-y-auto">
        {list.items.map(({ value, count, isTooLong }, place) => (
          <div
            key={isTooLong ? place : `=${value}`}
            className="group flex shrink-0 *:first:min-w-0 *:first:flex-1"
          >
            <Choice
              {...{ count, most }}
              title={value}
              obstacle={
                isTooLong ? 'This value is too long to choose. Search for a part of it instead.' : null
              }
              isChosen={chosen.includes(value)}
              isExcluded={facet?.exclude}
              onChange={(isChosen) => choose(toggled(chosen, value, isChosen))}
            >
              <CellText value={value} />
            </Choice>
            {openFix && subject.kind === 'value' && !separator && (
              <Button
                look="quiet"
                aria-label={`Edit “${value}”`}
                title="Edit this value in all these cells"
                disabled={isTooLong || count === 0}
                className="size-6! min-h-0! px-0! pointer-fine:opacity-0 focus:opacity-100 enabled:group-hover:opacity-100 disabled:invisible"
                onClick={() => edit(value)}
              >
                <Pencil />
              </Button>
            )}
          </div>
        ))}
        {list.items.length === 0 && (
          <p className="px-1.5 py-1 text-muted text-xs">No {subject.kind} matches.</p>
        )}
        {list.more > 0 && (
          <Button
            small
            look="quiet"
            className="text-xs"
            disabled={listing.limit >= MAX_LISTED}
            onClick={() => onListing({ ...listing, limit: Math.min(MAX_LISTED, 5 * listing.limit) })}
          >
            {figure(list.more)} more{listing.limit >= MAX_LISTED ? ': find them by name' : '…'}
          </Button>
        )}
      </div>
      {subject.kind === 'shape' && (
        <p className="text-muted text-xs">A: capitals. a: other letters. 9: a digit.</p>
      )}
      <FacetSense facet={facet} />
    </>
  );
}

function BlankFacet({ columnId, blank, filled }: { columnId: number; blank: number; filled: number }) {
  const { facetOn, setFacet } = useGridView();
  const subject = { kind: 'blank', columnId } as const;
  const facet = facetOn(subject);
  if (blank === 0 && !facet) return null;
  return [false, true].map((exclude) => (
    <Choice
      key={String(exclude)}
      count={exclude ? filled : blank}
      most={filled + blank}
      isChosen={facet !== undefined && Boolean(facet.exclude) === exclude}
      onChange={(isChosen) =>
        setFacet(subject, isChosen ? { ...subject, exclude: exclude || undefined } : null)
      }
    >
      {exclude ? 'Not blank' : 'Blank'}
    </Choice>
  ));
}

/** A column's profile, every part of which is a facet. */
export function ColumnFacets({ columnId, hasScale }: { columnId: number; hasScale: boolean }) {
  const { facetOn, setFacet } = useGridView();
  const kinds: By[] = hasScale ? ['range', 'value', 'shape'] : ['value', 'shape'];
  const [by, setBy] = useState(kinds.find((kind) => facetOn({ kind, columnId })) ?? kinds[0]);
  const [listing, setListing] = useState(FIRST_LISTING);
  const [typedSeparator, setTypedSeparator] = useState('');
  const valueFacet = facetOn({ kind: 'value', columnId });
  // What is ticked decides, as it may come from a link or from Back.
  const shownSeparator = valueFacet ? (valueFacet.separator ?? '') : typedSeparator;
  const separator = (by === 'value' && shownSeparator) || undefined;
  const { data, error } = useViewQuery('countColumnFacet', { columnId, by, separator, ...listing });
  function splitAt(typed: string) {
    setTypedSeparator(typed);
    if (valueFacet) setFacet(valueFacet, null);
  }
  if (shownSeparator !== typedSeparator && valueFacet) setTypedSeparator(shownSeparator);
  return (
    <div className="flex flex-col gap-2">
      {data && <p className="text-muted text-xs tabular-nums">{describeCounts(data.summary)}</p>}
      <div className="flex">
        <Switch
          label="Facet by"
          options={{ ...(hasScale && { range: 'Range' }), value: 'Values', shape: 'Shapes' }}
          value={by}
          onChange={(kind) => {
            setBy(kind);
            setListing(FIRST_LISTING);
          }}
        />
      </div>
      {by === 'value' && (
        <SeparatorField
          className="flex items-center gap-2 whitespace-nowrap text-muted text-xs *:mb-0! [&_input]:h-7 [&_input]:px-2 [&_input]:text-ink"
          value={shownSeparator}
          onChange={splitAt}
        />
      )}
      {!data && <Uncounted error={error} />}
      {data?.histogram && <RangeFacet columnId={columnId} histogram={data.histogram} />}
      {data?.list && data.by !== 'range' && (
        <ListedFacet
          subject={{ kind: data.by, columnId }}
          separator={data.separator}
          list={data.list}
          listing={listing}
          onListing={setListing}
        />
      )}
      {data && (
        <div className="border-t pt-2 empty:hidden">
          <BlankFacet columnId={columnId} blank={data.blank} filled={data.filled} />
          <StateChoices columnId={columnId} states={data.states} most={data.filled + data.blank} />
        </div>
      )}
    </div>
  );
}
