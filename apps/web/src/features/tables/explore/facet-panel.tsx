import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { ColumnChoice } from '@/features/tables/selection/column-fields';
import { ColumnFacets } from './column-facets';
import { RuleFacets, StateFacet, Uncounted } from './row-facets';
import { SmallProfile } from './small-profile';
import { useGridView } from './use-grid-view';
import { sectionOf, useOpenFacets } from './use-open-facets';
import { useProfiles } from './use-view-query';

function Section(props: { name: string; title: string; aside?: ReactNode; children: ReactNode }) {
  const { name, title } = props;
  const { sections, open, shut } = useOpenFacets();
  const { view } = useGridView();
  const ref = useRef<HTMLElement>(null);
  const isOpen = sections?.includes(name) ?? false;
  const isLatest = sections?.at(-1) === name;
  // It stays in view while its counts arrive, until the person does something else.
  useEffect(() => {
    const section = ref.current;
    if (!isLatest || !section) return;
    const observer = new ResizeObserver(() => section.scrollIntoView({ block: 'nearest' }));
    const listening = new AbortController();
    function stop() {
      observer.disconnect();
      listening.abort();
    }
    observer.observe(section);
    for (const type of ['pointerdown', 'keydown', 'wheel']) {
      window.addEventListener(type, stop, { capture: true, signal: listening.signal });
    }
    return stop;
  }, [isLatest]);
  return (
    <section ref={ref} aria-label={`Facets of ${title}`} className="border-b">
      <h2>
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => (isOpen ? shut : open)(name)}
          className="flex h-8 w-full items-center gap-1.5 pr-3 pl-2 font-medium -outline-offset-2 hover:bg-hover"
        >
          <ChevronRight
            aria-hidden="true"
            className={clsx('size-3.5 shrink-0 text-muted', isOpen && 'rotate-90')}
          />
          <span className="truncate">{title}</span>
          {view.facets.some((facet) => sectionOf(facet) === name) && (
            <span role="img" aria-label="In use" className="size-1.5 shrink-0 rounded-full bg-accent" />
          )}
          {!isOpen && <span className="ml-auto flex w-16 shrink-0">{props.aside}</span>}
        </button>
      </h2>
      {isOpen && <div className="px-3 pb-3">{props.children}</div>}
    </section>
  );
}

export function FacetPanel({ columns }: { columns: readonly ColumnChoice[] }) {
  const { data, error } = useProfiles();
  const profiles = new Map(data?.map((profile) => [profile.id, profile]));
  return (
    <aside
      aria-label="Facets"
      className="relative shrink-0 overflow-y-auto bg-panel max-md:max-h-2/5 max-md:border-b md:w-64 md:border-r"
    >
      <Section name="state" title="Cell states">
        <StateFacet />
      </Section>
      <Section name="rule" title="Rules">
        <RuleFacets />
      </Section>
      <p className="eyebrow border-b px-3 pt-4 pb-1">Columns</p>
      {columns.map(({ id, title }) => {
        const profile = profiles.get(id);
        return (
          <Section
            key={id}
            name={String(id)}
            title={title}
            aside={profile && <SmallProfile profile={profile} />}
          >
            {profile ? (
              <ColumnFacets columnId={id} hasScale={profile.scale !== null} />
            ) : (
              <Uncounted error={error} />
            )}
          </Section>
        );
      })}
    </aside>
  );
}
