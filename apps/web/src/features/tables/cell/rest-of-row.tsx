import type { Output } from '@/server/calls';
import { CellText } from '@/ui/cell/cell-text';

export function RestOfRow({ cells }: { cells: Output<'getCell'>['restOfRow'] }) {
  return (
    <dl className="grid grid-cols-[minmax(0,2fr)_minmax(0,3fr)] gap-x-3 gap-y-1">
      {cells.map(({ id, title, value }) => (
        <div key={id} className="contents">
          <dt className="truncate text-muted">{title}</dt>
          <dd className="truncate" title={value}>
            <CellText value={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
