import { figure } from '@emend/text/words';
import clsx from 'clsx';
import { Database, Table2 } from 'lucide-react';
import type { Output } from '@/server/calls';
import { Badge } from '@/ui/badge';
import { Headings } from '@/ui/headings';
import { Link } from '@/ui/link';
import { Time } from '@/ui/time';

type Dataset = Output<'listDatasets'>[number];

const ROW_LINK = 'flex items-center gap-2 font-medium after:absolute after:inset-0';

function TableRow(props: { table: Dataset['tables'][number]; isNested?: boolean; datasetId?: string }) {
  const { table, isNested, datasetId } = props;
  return (
    <tr className="relative hover:bg-panel">
      <td className="w-2/5 max-w-0">
        <div className={clsx('flex items-center justify-between gap-3', isNested && 'pl-6')}>
          <Link href={`/tables/${table.id}`} className={clsx(ROW_LINK, 'min-w-0')}>
            <Table2 aria-hidden="true" className="size-4 shrink-0 text-muted" />
            <span className="truncate">{table.name}</span>
            {table.isReference && <Badge>Reference</Badge>}
          </Link>
          {datasetId && (
            <Link
              href={`/datasets/${datasetId}`}
              className="relative shrink-0 text-muted text-xs hover:text-accent"
            >
              Open dataset
            </Link>
          )}
        </div>
      </td>
      <td className="text-right">{figure(table.rowCount)}</td>
      <td className="text-right">{figure(table.columnCount)}</td>
      <td className="text-right">{figure(table.labelCount)}</td>
      <td className="text-right text-muted">
        <Time at={table.changedAt} />
      </td>
    </tr>
  );
}

/** A dataset that is one table of the same name takes one line, which leads straight to the table. */
function DatasetRows({ dataset: { id, name, tables } }: { dataset: Dataset }) {
  if (tables.length === 1 && tables[0].name === name) return <TableRow table={tables[0]} datasetId={id} />;
  return (
    <>
      <tr className="relative hover:bg-panel">
        <td colSpan={5} className="max-w-0">
          <Link href={`/datasets/${id}`} className={ROW_LINK}>
            <Database aria-hidden="true" className="size-4 shrink-0 text-muted" />
            <span className="truncate">{name}</span>
          </Link>
        </td>
      </tr>
      {tables.map((table) => (
        <TableRow key={table.id} table={table} isNested />
      ))}
    </>
  );
}

/** Lists datasets with their tables, or tables alone. */
export function TableList({ datasets, tables }: { datasets?: Dataset[]; tables?: Dataset['tables'] }) {
  return (
    <table className="list-table">
      <Headings texts={['Name']} figures={['Rows', 'Columns', 'Rows labelled', 'Last change']} />
      <tbody>
        {datasets?.map((dataset) => (
          <DatasetRows key={dataset.id} dataset={dataset} />
        ))}
        {tables?.map((table) => (
          <TableRow key={table.id} table={table} />
        ))}
      </tbody>
    </table>
  );
}
