import { count } from '@emend/core/plain-words';
import { Confidence } from '@/cell/confidence';
import { Kbd } from '@/controls/kbd';
import type { Output } from '@/server/calls';

export type Pattern = Output<'listPatterns'>['patterns'][number];

export const keyOf = ({ columnId, pattern }: Pattern) => `${columnId}/${pattern}`;

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' });

export function PatternList(props: {
  patterns: Pattern[];
  selected: Pattern;
  onSelect: (pattern: Pattern) => void;
}) {
  const { patterns, selected, onSelect } = props;
  return (
    <nav aria-label="Patterns" className="flex w-76 shrink-0 flex-col border-r bg-panel">
      <div className="flex h-10 shrink-0 items-center gap-1 border-b px-4 text-muted">
        <h2 className="mr-auto font-medium text-ink">{count(patterns.length, 'pattern')}</h2>
        <Kbd keys="j" />
        <Kbd keys="k" />
      </div>
      <ul className="overflow-auto p-2">
        {patterns.map((pattern) => (
          <li key={keyOf(pattern)} ref={pattern === selected ? reveal : undefined} className="scroll-my-2">
            <button
              type="button"
              aria-current={pattern === selected}
              onClick={() => onSelect(pattern)}
              className="w-full rounded-md px-2.5 py-2 text-left hover:bg-hover aria-[current=true]:bg-accent-soft"
            >
              <span className="wrap-anywhere line-clamp-2 font-medium">{pattern.pattern}</span>
              <span className="mt-0.5 flex gap-1 text-muted text-xs">
                <span className="truncate">{pattern.columnTitle}</span>
                <span className="mr-auto whitespace-nowrap">· {count(pattern.cellCount, 'cell')}</span>
                <Confidence value={pattern.confidence} />
              </span>
            </button>
          </li>
        ))}
      </ul>
    </nav>
  );
}
