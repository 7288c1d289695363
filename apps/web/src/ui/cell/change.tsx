import { ArrowRight } from 'lucide-react';
import { CellText } from './cell-text';
import { changedParts, type Part } from './changed-parts';

function Side({ parts, Mark, className }: { parts: Part[]; Mark: 'del' | 'ins'; className: string }) {
  return (
    <span className="wrap-anywhere whitespace-pre-wrap">
      {parts.map(({ start, text, isChanged }) =>
        isChanged ? (
          <Mark key={start} className={`rounded-xs px-px no-underline ${className}`}>
            <CellText value={text} />
          </Mark>
        ) : (
          text
        ),
      )}
    </span>
  );
}

/** The two sides of a change, with the characters that differ marked. */
export function changeSides(before: string, after: string) {
  const parts = changedParts(before, after);
  return {
    before: <Side parts={parts.before} Mark="del" className="bg-bad-soft text-bad" />,
    after: <Side parts={parts.after} Mark="ins" className="bg-good-soft text-good" />,
  };
}

export const withSides = <Item extends { before: string; after: string }>(changes: readonly Item[]) =>
  changes.map((change) => ({ ...change, sides: changeSides(change.before, change.after) }));

export function Change({ before, after }: { before: string; after: string }) {
  const sides = changeSides(before, after);
  return (
    <span>
      {sides.before}
      <ArrowRight aria-label="to" className="mx-1.5 inline size-3 align-[-1px] text-muted" />
      {sides.after}
    </span>
  );
}
