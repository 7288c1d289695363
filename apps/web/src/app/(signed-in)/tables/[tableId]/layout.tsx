import { TableShell } from './table-shell';

export default async function TableLayout({ params, children }: LayoutProps<'/tables/[tableId]'>) {
  const { tableId } = await params;
  return (
    <TableShell key={tableId} tableId={tableId}>
      {children}
    </TableShell>
  );
}
