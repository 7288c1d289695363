import { Checkbox } from '@base-ui/react/checkbox';
import { figure } from '@emend/text/words';
import clsx from 'clsx';
import { Check } from 'lucide-react';
import type { Output } from '@/server/calls';
import { changeSides } from '@/ui/cell/change';
import { Confidence } from '@/ui/cell/confidence';
import { reveal } from '@/ui/reveal';

interface Props {
  proposals: Output<'listProposals'>['proposals'];
  activeRow: number | undefined;
  unticked: ReadonlySet<number>;
  onActivate: (row: number) => void;
  onToggle: (row: number) => void;
}

export function ProposalTable({ proposals, activeRow, unticked, onActivate, onToggle }: Props) {
  return (
    <table aria-label="Proposals" className="list-table table-fixed">
      <thead className="sticky top-0 z-10 bg-page">
        <tr>
          <th className="w-12">
            <span className="sr-only">Include</span>
          </th>
          <th className="w-18">Row</th>
          <th>Now</th>
          <th>Proposed</th>
          <th className="@3xl:table-cell hidden w-1/3">Why</th>
          <th className="w-26">Confidence</th>
        </tr>
      </thead>
      <tbody>
        {proposals.map(({ row, before, after, confidence, reason }) => {
          const sides = changeSides(before, after);
          const isActive = row === activeRow;
          const faded = clsx(unticked.has(row) && 'faded');
          return (
            <tr
              key={row}
              ref={isActive ? reveal : undefined}
              aria-current={isActive}
              onClick={() => onActivate(row)}
              className={clsx(
                'scroll-mt-9 align-top',
                isActive
                  ? 'bg-panel shadow-[inset_2px_0_var(--color-accent)]'
                  : 'cursor-pointer hover:bg-panel',
              )}
            >
              <td>
                <Checkbox.Root
                  aria-label={`Include row ${row + 1}`}
                  checked={!unticked.has(row)}
                  onCheckedChange={() => onToggle(row)}
                  className="mt-0.5 ml-3 grid size-4 place-items-center rounded-sm border border-edge text-on-accent data-checked:border-accent data-checked:bg-accent"
                >
                  <Checkbox.Indicator>
                    <Check className="size-3" strokeWidth={3} />
                  </Checkbox.Indicator>
                </Checkbox.Root>
              </td>
              <td className="text-muted">{figure(row + 1)}</td>
              {[sides.before, sides.after].map((side) => (
                <td key={side === sides.before ? 'before' : 'after'} className={faded}>
                  <div className="line-clamp-6">{side}</div>
                </td>
              ))}
              <td
                title={reason}
                className={clsx('@3xl:table-cell hidden truncate text-muted text-xs leading-5', faded)}
              >
                {reason}
              </td>
              <td className={clsx('text-muted', faded)}>
                <Confidence value={confidence} />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
