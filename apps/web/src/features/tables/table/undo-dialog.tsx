import { counted, figure } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { CellText } from '@/ui/cell/cell-text';
import { Change } from '@/ui/cell/change';
import { isRefusal } from '@/ui/failures';
import { ConfirmDialog } from '@/ui/form-dialog';
import { Notice, Pending } from '@/ui/states';
import { Time } from '@/ui/time';
import { cellName } from './cell-href';

type Preview = Output<'previewUndoChangeset'>;

function CellList<Cell extends Preview['kept' | 'changed'][number]>(props: {
  title: string;
  total: number;
  cells: readonly Cell[];
  children: (cell: Cell) => ReactNode;
}) {
  const { title, total, cells } = props;
  if (total === 0) return null;
  return (
    <div>
      <h3 className="mb-1 font-medium">{title}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else that takes the focus */}
      <ul tabIndex={0} aria-label={title} className="max-h-44 divide-y overflow-auto rounded-md border">
        {cells.map((cell) => (
          <li key={`${cell.columnId}/${cell.row}`} className="flex gap-3 px-3 py-1.5">
            <span className="w-40 shrink-0 truncate text-muted">{cellName(cell)}</span>
            <div className="wrap-anywhere min-w-0">{props.children(cell)}</div>
          </li>
        ))}
        {total > cells.length && (
          <li className="px-3 py-1.5 text-muted">and {figure(total - cells.length)} more</li>
        )}
      </ul>
    </div>
  );
}

function Effects({ preview }: { preview: Preview }) {
  const { changedCount, keptCount, lapsedCount, addedCount, removedCount, addedColumns, removedColumns } =
    preview;
  return (
    <>
      {changedCount + addedCount + removedCount + addedColumns.length + removedColumns.length === 0 && (
        <p>No value will change.</p>
      )}
      {addedColumns.length > 0 && (
        <p className="wrap-anywhere font-medium">
          {counted(addedColumns.length, 'column')} will come back: {addedColumns.join(', ')}
        </p>
      )}
      {removedColumns.length > 0 && (
        <p className="wrap-anywhere font-medium">
          {counted(removedColumns.length, 'column')} will go: {removedColumns.join(', ')}
        </p>
      )}
      {addedCount > 0 && <p className="font-medium">{counted(addedCount, 'row')} will come back</p>}
      {removedCount > 0 && <p className="font-medium">{counted(removedCount, 'row')} will leave the table</p>}
      {preview.parkedCount > 0 && (
        <Notice tone="warn">
          Later work on {counted(preview.parkedCount, 'cell')} goes with them, and returns if they do.
        </Notice>
      )}
      <CellList
        title={`${counted(changedCount, 'cell')} will change`}
        total={changedCount}
        cells={preview.changed}
      >
        {({ before, after, lapses }) => (
          <>
            <Change {...{ before, after }} />
            {lapses && (
              <p className="text-warn text-xs">
                {lapses.author} has decided it since: {lapses.summary}
              </p>
            )}
          </>
        )}
      </CellList>
      {lapsedCount > 0 && (
        <Notice tone="warn">
          In {counted(lapsedCount, 'cell')}, a later decision lapses with the value that it was about.
        </Notice>
      )}
      <CellList
        title={`${counted(keptCount, 'cell')} kept by later work`}
        total={keptCount}
        cells={preview.kept}
      >
        {({ value, by }) => (
          <>
            <CellText value={value} />
            <p className="text-muted text-xs">
              {by.summary}
              <br />
              {by.author} · <Time at={by.at} />
            </p>
          </>
        )}
      </CellList>
    </>
  );
}

/** For a change that has been undone, it offers to undo that undo. */
export function UndoDialog({
  changeset,
  onClose,
}: {
  changeset: { version: number; summary: string; author: string } & { undoneBy?: { version: number } | null };
  onClose: () => void;
}) {
  const { id: tableId, version: newest } = useTableState();
  const { summary, author, undoneBy } = changeset;
  const { version } = undoneBy ?? changeset;
  const verb = undoneBy ? 'Redo' : 'Undo';
  // A preview costs as much as the undo, so it is made again only when asked for.
  const status = useQuery({
    ...query('previewUndoChangeset', { tableId, version }),
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const undo = useWrite('undoChangeset');
  const preview = status.error ? undefined : status.data;
  const isStale = preview && preview.version < newest && !undo.isPending;
  return (
    <ConfirmDialog
      title={`${verb} version ${changeset.version}`}
      action={verb}
      disabled={!preview}
      onSubmit={() => undo.write({ version }).then((undone) => undone && onClose())}
      onClose={onClose}
    >
      <p className="wrap-anywhere text-muted">
        {summary} · {author}
      </p>
      {preview && <Effects preview={preview} />}
      {!preview &&
        (isRefusal(status.error) ? (
          <Notice tone="bad">{status.error?.message}</Notice>
        ) : (
          <Pending of={status} />
        ))}
      {isStale && (
        <Notice tone="info">
          The table has changed since this preview.{' '}
          <button
            type="button"
            className="underline"
            disabled={status.isFetching}
            onClick={() => status.refetch()}
          >
            Preview again
          </button>
        </Notice>
      )}
    </ConfirmDialog>
  );
}
