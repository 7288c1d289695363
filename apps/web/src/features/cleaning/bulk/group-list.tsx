import { counted, figure } from '@emend/text/words';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { withSides } from '@/ui/cell/change';
import { Checkbox } from '@/ui/fields';
import { Table } from '@/ui/table';

export const PAGE_SIZE = 50;

const UNCHANGED = <span className="text-muted italic">stays as it is</span>;

export const Placeholder = ({ children }: { children: ReactNode }) => (
  <p className="m-auto max-w-md text-balance p-4 text-center text-muted">{children}</p>
);

export function ListFoot(props: {
  noun: string;
  total: number;
  offset: number;
  onPage: (offset: number) => void;
}) {
  const { noun, total, offset, onPage } = props;
  const end = Math.min(total, offset + PAGE_SIZE);
  return (
    <div className="flex h-9 shrink-0 items-center gap-1 border-t bg-panel pr-1 pl-3 text-muted text-xs tabular-nums">
      <span className="mr-auto">
        {total > PAGE_SIZE && `${figure(offset + 1)}–${figure(end)} of `}
        {counted(total, noun)}
      </span>
      {total > PAGE_SIZE && (
        <>
          <Button
            small
            look="quiet"
            aria-label="Previous page"
            disabled={offset === 0}
            onClick={() => onPage(offset - PAGE_SIZE)}
          >
            <ChevronLeft />
          </Button>
          <Button
            small
            look="quiet"
            aria-label="Next page"
            disabled={end === total}
            onClick={() => onPage(end)}
          >
            <ChevronRight />
          </Button>
        </>
      )}
    </div>
  );
}

interface Props {
  preview: Output<'previewFix'>;
  offset: number;
  except: readonly string[];
  showsColumn: boolean;
  onToggle: (key: string, isIn: boolean) => void;
  onPage: (offset: number) => void;
}

/** Each value that a fix would change, with the characters that differ marked. */
export function GroupList({
  preview: { groups, groupCount },
  offset,
  except,
  showsColumn,
  onToggle,
  onPage,
}: Props) {
  if (groupCount === 0) return <Placeholder>This would change no cell.</Placeholder>;
  return (
    <>
      <div key={offset} className="min-h-0 flex-1 scroll-pt-9 overflow-auto">
        <Table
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
              className: 'w-32 text-muted',
              text: (group) => group.columnTitle,
            },
            { title: 'Now', cell: ({ sides }) => sides.before },
            { title: 'After', cell: ({ key, sides }) => (except.includes(key) ? UNCHANGED : sides.after) },
            { title: 'Cells', className: 'w-20 text-muted', figure: ({ count }) => count },
          ]}
        />
      </div>
      <ListFoot noun="different value" total={groupCount} {...{ offset, onPage }} />
    </>
  );
}
