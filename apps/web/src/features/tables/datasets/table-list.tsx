import clsx from 'clsx';
import { Database, Table2 } from 'lucide-react';
import type { Output } from '@/server/calls';
import { Badge } from '@/ui/badge';
import { Link } from '@/ui/link';
import { Table } from '@/ui/table';
import { Time } from '@/ui/time';

type Dataset = Output<'listDatasets'>[number];

/** A table, a dataset above its tables, or both on one line. */
interface Line {
  dataset?: Dataset;
  table?: Dataset['tables'][number];
  isNested?: boolean;
}

/** A dataset that is one table of the same name takes one line, which leads straight to the table. */
function linesOf(dataset: Dataset): Line[] {
  const { name, tables } = dataset;
  if (tables.length === 1 && tables[0].name === name) return [{ dataset, table: tables[0] }];
  return [{ dataset }, ...tables.map((table) => ({ table, isNested: true }))];
}

function Name({ dataset, table, isNested }: Line) {
  const Icon = table ? Table2 : Database;
  const datasetHref = `/datasets/${dataset?.id}`;
  return (
    <div className={clsx('flex items-center justify-between gap-3', isNested && 'md:pl-6')}>
      <Link
        href={table ? `/tables/${table.id}` : datasetHref}
        className="row-link flex min-w-0 items-center gap-2"
      >
        <Icon aria-hidden="true" className="size-4 shrink-0 text-muted" />
        <span className="truncate">{(table ?? dataset)?.name}</span>
        {table?.isReference && <Badge>Reference</Badge>}
      </Link>
      {table && dataset && (
        <Link href={datasetHref} className="relative shrink-0 text-muted text-xs hover:text-accent">
          Open dataset
        </Link>
      )}
    </div>
  );
}

/** Lists datasets with their tables, or tables alone. */
export function TableList({
  datasets = [],
  tables = [],
}: {
  datasets?: Dataset[];
  tables?: Dataset['tables'];
}) {
  return (
    <Table<Line>
      rows={[...datasets.flatMap(linesOf), ...tables.map((table) => ({ table }))]}
      rowKey={({ table, dataset }) => `${table?.id}/${dataset?.id}`}
      columns={[
        { title: 'Name', className: 'w-2/5 max-w-0', cell: (line) => <Name {...line} /> },
        { title: 'Rows', figure: ({ table }) => table?.rowCount ?? '' },
        { title: 'Columns', figure: ({ table }) => table?.columnCount ?? '' },
        { title: 'Rows labelled', figure: ({ table }) => table?.labelCount ?? '' },
        {
          title: 'Last change',
          className: 'text-muted',
          figure: ({ table }) => (table ? <Time at={table.changedAt} /> : ''),
        },
      ]}
    />
  );
}
