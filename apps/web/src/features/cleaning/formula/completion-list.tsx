import { type Completion, helpOf } from '@emend/formula';

const MAX_SHOWN = 8;

const keepInView = (option: HTMLElement | null) => option?.scrollIntoView({ block: 'nearest' });

/** The focus stays in the field, which moves through these with the arrow keys. Each has the list's id and its place. */
export function CompletionList(props: {
  id: string;
  completions: readonly Completion[];
  active: number;
  onChoose: (completion: Completion) => void;
}) {
  const first = Math.max(0, props.active + 1 - MAX_SHOWN);
  const shown = [...props.completions.entries()].slice(first, first + MAX_SHOWN);
  const moreCount = props.completions.length - shown.length;
  return (
    <div className="absolute inset-x-0 top-full z-20 mt-1 rounded-lg border bg-page p-1 shadow-lg">
      <div id={props.id} role="listbox" aria-label="Columns and functions">
        {shown.map(([at, completion]) => (
          <button
            key={completion.text}
            id={`${props.id}-${at}`}
            ref={at === props.active ? keepInView : undefined}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={at === props.active}
            className="flex w-full items-baseline gap-3 rounded-md px-2 py-1 text-left hover:bg-hover aria-selected:bg-accent-soft touch:py-3"
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => props.onChoose(completion)}
          >
            <code className="max-w-4/5 shrink-0 truncate">
              {completion.kind === 'column' ? completion.text : completion.name}
            </code>
            <span className="truncate text-muted text-xs">
              {completion.kind === 'column' ? 'Column' : helpOf(completion.name)?.help}
            </span>
          </button>
        ))}
      </div>
      {moreCount > 0 && <p className="px-2 py-1 text-muted text-xs">{moreCount} more: keep typing.</p>}
    </div>
  );
}
