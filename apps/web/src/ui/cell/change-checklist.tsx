import { Checkbox } from '@base-ui/react/checkbox';
import { figure } from '@emend/text/words';
import clsx from 'clsx';
import { Check } from 'lucide-react';
import { reveal } from '@/ui/reveal';
import { type Column, Table } from '@/ui/table';
import { withSides } from './change';

/** A pattern's changes, of which one is active and any can be left out. */
export function ChangeChecklist<Item extends { row: number; before: string; after: string }>(props: {
  label: string;
  titles: Record<'before' | 'after', string>;
  changes: readonly Item[];
  moreColumns?: Column<Item>[];
  activeRow: number | undefined;
  unticked: ReadonlySet<number>;
  onActivate: (row: number) => void;
  onToggle: (row: number) => void;
}) {
  const { activeRow, unticked } = props;
  const changes = withSides(props.changes);
  return (
    <Table
      label={props.label}
      hasStickyHead
      keepsColumns
      className="table-fixed touch:[&_td]:py-3"
      rows={changes}
      rowKey={({ row }) => row}
      rowProps={({ row }) => ({
        ref: row === activeRow ? reveal : undefined,
        'aria-current': row === activeRow,
        onClick: () => props.onActivate(row),
        className: clsx(
          'scroll-mt-9 align-top',
          unticked.has(row) && '*:nth-[n+3]:faded',
          row === activeRow
            ? 'bg-panel shadow-[inset_2px_0_var(--color-accent)]'
            : 'cursor-pointer hover:bg-panel',
        ),
      })}
      columns={[
        {
          title: 'Include',
          hideTitle: true,
          className: 'w-9 sm:w-12',
          cell: ({ row }) => (
            <Checkbox.Root
              aria-label={`Include row ${row + 1}`}
              checked={!unticked.has(row)}
              onCheckedChange={() => props.onToggle(row)}
              className="relative mt-0.5 grid size-4 touch:size-5 touch:after:absolute touch:after:-inset-3 sm:ml-3 place-items-center rounded-sm border border-edge text-on-accent data-checked:border-accent data-checked:bg-accent"
            >
              <Checkbox.Indicator>
                <Check className="size-3" strokeWidth={3} />
              </Checkbox.Indicator>
            </Checkbox.Root>
          ),
        },
        { title: 'Row', className: 'w-16 text-muted sm:w-18', cell: ({ row }) => figure(row + 1) },
        {
          title: props.titles.before,
          cell: ({ sides }) => <div className="line-clamp-6">{sides.before}</div>,
        },
        { title: props.titles.after, cell: ({ sides }) => <div className="line-clamp-6">{sides.after}</div> },
        ...(props.moreColumns ?? []),
      ]}
    />
  );
}
