import { CellText } from '@/ui/cell/cell-text';
import { Scroller } from '@/ui/scroller';
import { Table } from '@/ui/table';

export function PreviewTable({ titles, rows }: { titles: string[]; rows: string[][] }) {
  return (
    <Scroller role="region" aria-label="Preview" className="min-h-0 rounded-lg border">
      <Table
        keepsColumns
        hasStickyHead
        className="border-separate border-spacing-0 [&_td]:py-1! [&_th]:bg-panel [&_th]:text-ink!"
        rows={rows}
        columns={titles.map((title, at) => ({
          title,
          className: 'max-w-72 truncate border-r last:border-r-0',
          cell: (values: string[]) => <CellText quietBlank value={values[at]} />,
        }))}
      />
    </Scroller>
  );
}
