import { counted } from '@emend/text/words';
import type { ReactNode } from 'react';
import type { Output } from '@/server/calls';
import { withSides } from '@/ui/cell/change';
import { Checkbox } from '@/ui/fields';
import { Pager } from '@/ui/pager';
import { Table } from '@/ui/table';

const UNCHANGED = <span className="text-muted italic">stays as it is</span>;

export const Placeholder = ({ children }: { children: ReactNode }) => (
  <p className="m-auto max-w-md text-balance p-4 text-center text-muted">{children}</p>
);

export function ListFoot(props: {
  noun: string;
  total: number;
  page: number;
  onPage: (page: number) => void;
}) {
  const { noun, total, page, onPage } = props;
  return (
    <div className="flex min-h-9 shrink-0 items-center border-t bg-panel pr-1 pl-3 text-xs">
      <span className="text-muted tabular-nums">{counted(total, noun)}</span>
      <Pager label={`Pages of ${noun}s`} className="ml-auto" {...{ page, total }} onChange={onPage} />
    </div>
  );
}

interface Props {
  preview: Output<'previewFix'>;
  page: number;
  except: readonly string[];
  showsColumn: boolean;
  onToggle: (key: string, isIn: boolean) => void;
  onPage: (page: number) => void;
}

/** Each value that a fix would change, with the characters that differ marked. */
export function GroupList({
  preview: { groups, groupCount },
  page,
  except,
  showsColumn,
  onToggle,
  onPage,
}: Props) {
  if (groupCount === 0) return <Placeholder>This would change no cell.</Placeholder>;
  return (
    <>
      <div key={page} className="min-h-0 flex-1 scroll-pt-9 overflow-auto">
        <Table
          keepsColumns
          label="Changes"
          hasStickyHead
          className="table-fixed [&_td]:py-1.5 [&_td]:align-top"
          rows={withSides(groups)}
          rowKey={({ key }) => key}
          columns={[
            {
              title: 'Include',
              hideTitle: true,
              className: 'w-10',
              cell: ({ key, before, columnTitle }) => (
                <Checkbox
                  hideLabel
                  label={`Change “${before}”${showsColumn ? ` in ${columnTitle}` : ''}`}
                  checked={!except.includes(key)}
                  onChange={(checked) => onToggle(key, checked)}
                />
              ),
            },
            showsColumn && {
              title: 'Column',
              className: 'w-32 text-muted max-sm:hidden',
              text: (group) => group.columnTitle,
            },
            { title: 'Now', cell: ({ sides }) => sides.before },
            { title: 'After', cell: ({ key, sides }) => (except.includes(key) ? UNCHANGED : sides.after) },
            { title: 'Cells', className: 'w-20 text-muted', figure: ({ count }) => count },
          ]}
        />
      </div>
      <ListFoot noun="different value" total={groupCount} {...{ page, onPage }} />
    </>
  );
}
