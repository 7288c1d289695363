import type { Rule } from '@emend/rules/schema';
import { counted, figure, listed } from '@emend/text/words';
import { CircleCheck } from 'lucide-react';
import { Notice } from '@/ui/states';
import type { ShownRule } from './with-rule';

export type Violations = ShownRule['violations'];

/** How a rule fares. One that cannot run, or that speaks of no row, is not shown as holding. */
export function Verdict({ violations, kind }: { violations: Violations; kind: Rule['kind'] }) {
  const { error, counts } = violations;
  if (!counts) return <Notice tone="bad">This rule cannot run. {error}</Notice>;
  const { checkedRows, violatingRows } = counts;
  if (checkedRows === 0) {
    return (
      <Notice tone="warn">No row is checked: each one fails the condition or is skipped for a blank.</Notice>
    );
  }
  if (violatingRows === 0) {
    return (
      <p className="flex items-center gap-2 font-medium text-good">
        <CircleCheck aria-hidden="true" className="size-4" />
        It holds in {checkedRows === 1 ? 'the one row' : `all ${counted(checkedRows, 'row')}`} checked.
      </p>
    );
  }
  return (
    <p className="text-muted tabular-nums">
      <span className="font-semibold text-base text-ink">{figure(violatingRows)}</span> of{' '}
      {counted(checkedRows, 'row')} {violatingRows === 1 ? 'breaks' : 'break'} it.
      {kind === 'dependency' && ' Every row of a group that disagrees counts, and the odd ones come first.'}
    </p>
  );
}

export function UntouchedNotice({ titles }: { titles: readonly string[] }) {
  if (titles.length === 0) return null;
  return (
    <Notice tone="warn">
      In jobs, this rule will not flag or repair {listed(titles)}: it reads a column that is hidden from some
      of the people who see {titles.length === 1 ? 'that one' : 'those'}.
    </Notice>
  );
}
