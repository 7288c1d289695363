import { type ColumnMode, MODE_TITLES, TYPE_TITLES, type TypeName } from '@emend/values/settings';
import { createContext, type ReactNode, use, useState } from 'react';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { useTableState } from '@/features/tables/table/table-context';
import { MenuItem } from '@/ui/menu';
import { FormatForm } from './format-form';

/** Null in a past version, or without the role. */
const OpenFormat = createContext<((columnId: number) => void) | null>(null);

/** Goes around the grid. It holds the dialog, which must outlive the menu that opens it. */
export function ColumnFormatProvider({ children }: { children: ReactNode }) {
  const { can, columns } = useTableState();
  const { at } = useGridView();
  const [columnId, setColumnId] = useState<number>();
  const maySet = can.includes('setFormat') && at === undefined;
  const column = columns.find(({ id }) => id === columnId);
  const close = () => setColumnId(undefined);
  return (
    <OpenFormat value={maySet ? setColumnId : null}>
      {children}
      {maySet && column && <FormatForm column={column} onClose={close} />}
    </OpenFormat>
  );
}

export function FormatMenuItem({ columnId }: { columnId: number }) {
  const open = use(OpenFormat);
  return open && <MenuItem onClick={() => open(columnId)}>Type and style…</MenuItem>;
}

/** For a column's header: its type, and its mode if it has one. */
export function TypeLine({ columnId, type, mode }: { columnId: number; type: TypeName; mode?: ColumnMode }) {
  const open = use(OpenFormat);
  const words = [TYPE_TITLES[type], ...(mode ? [MODE_TITLES[mode]] : [])].join(' · ');
  const className = 'block h-4 w-full truncate px-2.5 text-left font-normal text-muted text-xs leading-4';
  const text = (
    <>
      {TYPE_TITLES[type]}
      {mode && <span className="text-accent"> · {MODE_TITLES[mode]}</span>}
    </>
  );
  return open ? (
    <button
      type="button"
      tabIndex={-1}
      title={words}
      onClick={() => open(columnId)}
      className={`${className} hover:text-accent`}
    >
      {text}
    </button>
  ) : (
    <span title={words} className={className}>
      {text}
    </span>
  );
}
