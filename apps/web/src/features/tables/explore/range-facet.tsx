import { measure } from '@emend/table/explore';
import { counted } from '@emend/text/words';
import clsx from 'clsx';
import { useState } from 'react';
import type { Output } from '@/server/calls';
import { Choice } from './choices';
import { FacetSense } from './facet-sense';
import { barLength } from './small-profile';
import { useGridView } from './use-grid-view';

type Histogram = NonNullable<Output<'countColumnFacet'>['histogram']>;
type Ends = { from?: string; to?: string };

/** Takes effect on Enter or on leaving, as half a number or date is no bound. */
function End(props: {
  label: string;
  value?: string;
  placeholder?: string;
  onChange: (value?: string) => void;
}) {
  const { label, value = '', placeholder } = props;
  const [draft, setDraft] = useState<string>();
  function finish() {
    if (draft !== undefined && draft.trim() !== value) props.onChange(draft.trim() || undefined);
    setDraft(undefined);
  }
  return (
    <input
      aria-label={label}
      autoComplete="off"
      className="field h-7 min-w-0 px-2 text-xs tabular-nums"
      placeholder={placeholder}
      value={draft ?? value}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={finish}
      onKeyDown={({ key }) => key === 'Enter' && finish()}
    />
  );
}

/** A click on a bar chooses its values, and Shift stretches the range to it. */
export function RangeFacet({ columnId, histogram }: { columnId: number; histogram: Histogram }) {
  const { scale, bins, others } = histogram;
  const { facetOn, setFacet } = useGridView();
  const subject = { kind: 'range', columnId } as const;
  const facet = facetOn(subject);
  const isForOthers = facet?.exclude === true && facet.from === undefined && facet.to === undefined;
  const range = isForOthers ? undefined : facet;
  const choose = ({ from, to }: Ends) =>
    setFacet(subject, (from ?? to) ? { ...subject, scale, from, to, exclude: range?.exclude } : null);
  const isBefore = (a?: string, b?: string) => measure(a ?? '', scale) < measure(b ?? '', scale);
  const stretch = (bin: Ends): Ends => ({
    from: isBefore(bin.from, range?.from) ? bin.from : range?.from,
    to: isBefore(range?.to, bin.to) ? bin.to : range?.to,
  });
  const isKept = (bin: Ends) =>
    !facet || (isBefore(bin.to, facet.from) || isBefore(facet.to, bin.from)) === Boolean(facet.exclude);
  const filled = bins.filter((bin) => bin.count > 0);
  const most = Math.max(...bins.map((bin) => bin.count));
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex h-16 gap-px border-edge border-b">
        {[...bins.entries()].map(([place, bin]) => {
          if (bin.count === 0) return <span key={place} className="flex-1" />;
          const name = `${bin.from === bin.to ? bin.from : `${bin.from} to ${bin.to}`}: ${counted(bin.count, 'row')}`;
          return (
            <button
              key={place}
              type="button"
              aria-label={name}
              title={name}
              className="flex min-w-0 flex-1 items-end hover:bg-hover"
              onClick={({ shiftKey }) => choose(shiftKey && range ? stretch(bin) : bin)}
            >
              <span
                className={clsx('flex-1 rounded-t-xs', isKept(bin) ? 'bg-accent/70' : 'bg-edge')}
                style={{ height: barLength(bin.count, most) }}
              />
            </button>
          );
        })}
      </div>
      <div className="flex items-center gap-1.5 text-xs">
        <End
          label="From"
          value={range?.from}
          placeholder={filled[0]?.from}
          onChange={(from) => choose({ ...range, from })}
        />
        <span className="text-muted">to</span>
        <End
          label="To"
          value={range?.to}
          placeholder={filled.at(-1)?.to}
          onChange={(to) => choose({ ...range, to })}
        />
      </div>
      {(others > 0 || isForOthers) && (
        <Choice
          count={others}
          most={bins.reduce((sum, bin) => sum + bin.count, others)}
          isChosen={isForOthers}
          onChange={(isChosen) => setFacet(subject, isChosen ? { ...subject, scale, exclude: true } : null)}
        >
          {scale === 'date' ? 'Not a date' : 'Not a number'}
        </Choice>
      )}
      <FacetSense facet={range} />
    </div>
  );
}
