import { cellHref, cellName } from '@/features/tables/table/cell-href';
import { useTableState } from '@/features/tables/table/table-context';
import { Link } from '@/ui/link';

interface Cell {
  columnId: number;
  columnTitle: string;
  row: number;
}

/** Opens the cell as it was at a version, as a later file may have dropped its row. */
export function CellLink({ cell, at }: { cell: Cell; at: number }) {
  const { id: tableId, version } = useTableState();
  const href = cellHref({ ...cell, tableId }) + (at < version ? `&at=${at}` : '');
  return (
    <Link href={href} className="font-medium hover:underline">
      {cellName(cell)}
    </Link>
  );
}
