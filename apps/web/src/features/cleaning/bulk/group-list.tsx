import { counted, figure } from '@emend/text/words';
import clsx from 'clsx';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { changeSides } from '@/ui/cell/change';
import { Checkbox } from '@/ui/fields';

export const PAGE_SIZE = 50;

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
        <table aria-label="Changes" className="list-table table-fixed [&_td]:py-1.5">
          <thead className="sticky top-0 z-10 bg-page">
            <tr>
              <th className="w-10">
                <span className="sr-only">Include</span>
              </th>
              {showsColumn && <th className="w-32">Column</th>}
              <th>Now</th>
              <th>After</th>
              <th className="w-20 text-right">Cells</th>
            </tr>
          </thead>
          <tbody>
            {groups.map(({ key, columnTitle, before, after, count: cells }) => {
              const isIn = !except.includes(key);
              const sides = changeSides(before, after);
              return (
                <tr key={key} className="align-top">
                  <td>
                    <Checkbox
                      hideLabel
                      label={`Change “${before}”${showsColumn ? ` in ${columnTitle}` : ''}`}
                      checked={isIn}
                      onChange={(checked) => onToggle(key, checked)}
                    />
                  </td>
                  {showsColumn && <td className="truncate text-muted">{columnTitle}</td>}
                  <td>{sides.before}</td>
                  <td className={clsx(!isIn && 'text-muted italic')}>
                    {isIn ? sides.after : 'stays as it is'}
                  </td>
                  <td className="text-right text-muted">{figure(cells)}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <ListFoot noun="different value" total={groupCount} {...{ offset, onPage }} />
    </>
  );
}
