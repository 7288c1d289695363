import { counted, percent } from '@emend/text/words';
import type { ReactNode } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { LinkButton } from '@/ui/button';
import { Confidence } from '@/ui/cell/confidence';
import { Kbd } from '@/ui/kbd';
import { reveal } from '@/ui/reveal';
import { kindTitle } from './kinds';
import { keyOf, type Pattern } from './use-review-queue';

/** Each decision brings new, smaller patterns, so the list alone never says when to stop. */
const MOSTLY_DONE = 0.9;
const LONG_TAIL = 10;

export function PatternList(props: {
  patterns: Pattern[];
  selected: Pattern;
  onSelect: (pattern: Pattern) => void;
  /** Stands at the head of the tidyings. */
  acceptAll: ReactNode;
}) {
  const { patterns, selected, onSelect } = props;
  const { href, labelCount, counts, reviewCount } = useTableState();
  const doneShare = counts.repaired / (counts.repaired + reviewCount);
  const isSelected = (pattern: Pattern) => keyOf(pattern) === keyOf(selected);
  return (
    <nav
      aria-label="Patterns"
      className="flex shrink-0 flex-col bg-panel max-lg:max-h-52 max-lg:border-b lg:w-76 lg:border-r"
    >
      <div className="flex h-10 shrink-0 items-center gap-1 border-b px-4 text-muted">
        <h2 className="mr-auto font-medium text-ink">{counted(patterns.length, 'pattern')}</h2>
        <Kbd keys="j" />
        <Kbd keys="k" />
      </div>
      {labelCount === 0 && (
        <div className="flex flex-col items-start gap-2 border-b px-4 py-3 text-muted">
          <p>No row is labelled yet. Labels usually find more repairs, and make them surer.</p>
          <LinkButton small href={`${href}/label`} className="text-ink">
            Start labelling
          </LinkButton>
        </div>
      )}
      {doneShare >= MOSTLY_DONE && patterns.length >= LONG_TAIL && (
        <p className="border-b px-4 py-3 text-muted">
          {percent(doneShare)} of the repairs are in. These patterns hold only {counted(reviewCount, 'cell')},
          and can wait: a download has all that you have accepted.
        </p>
      )}
      <div className="flex-1 overflow-auto">
        {[true, false].map((isTidying) => {
          const own = patterns.filter((pattern) => pattern.isTidying === isTidying);
          const title = kindTitle(isTidying);
          return (
            own.length > 0 && (
              <section key={title} aria-label={title} className="not-first:border-t">
                <h3 className="sticky top-0 flex h-9 items-center justify-between bg-panel px-4.5 font-semibold">
                  {title}
                  <span className="font-normal text-muted text-xs">
                    {counted(
                      own.reduce((sum, { cellCount }) => sum + cellCount, 0),
                      'cell',
                    )}
                  </span>
                </h3>
                {isTidying && props.acceptAll}
                <ul className="px-2 pb-2">
                  {own.map((pattern) => (
                    <li
                      key={keyOf(pattern)}
                      ref={isSelected(pattern) ? reveal : undefined}
                      className="scroll-mt-11 scroll-mb-2"
                    >
                      <button
                        type="button"
                        aria-current={isSelected(pattern)}
                        onClick={() => onSelect(pattern)}
                        className="w-full rounded-md px-2.5 py-2 text-left hover:bg-hover aria-[current=true]:bg-accent-soft"
                      >
                        <span className="wrap-anywhere line-clamp-2 font-medium">{pattern.pattern}</span>
                        <span className="mt-0.5 flex gap-1 text-muted text-xs">
                          <span className="truncate">{pattern.columnTitle}</span>
                          <span className="mr-auto whitespace-nowrap">
                            · {counted(pattern.cellCount, 'cell')}
                          </span>
                          <Confidence value={pattern.confidence} />
                        </span>
                      </button>
                    </li>
                  ))}
                </ul>
              </section>
            )
          );
        })}
      </div>
    </nav>
  );
}
