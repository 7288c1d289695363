import { counted } from '@emend/text/words';
import { BookMarked } from 'lucide-react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { AddTable } from '@/features/tables/import/add-table';
import { Link } from '@/ui/link';
import { Section } from '@/ui/page';

export function ReferenceTables() {
  const { id: datasetId, tables, can } = useDataset();
  const references = tables.filter(({ isReference }) => isReference);
  const canAdd = can.includes('writeRules');
  if (references.length === 0 && !canAdd) return null;
  return (
    <Section
      title="Reference tables"
      text="Lists that are known to be right, such as postcodes and their towns. Look-up rules check against them, and Raha and Baran learn from them."
    >
      {references.length > 0 && (
        <ul className="rounded-lg border">
          {references.map(({ id, name, rowCount, columns }) => (
            <li
              key={id}
              className="relative flex items-center gap-2 border-b px-3 py-2 last:border-b-0 hover:bg-panel"
            >
              <BookMarked aria-hidden="true" className="size-4 shrink-0 text-muted" />
              <Link
                href={`/tables/${id}`}
                className="shrink-0 truncate max-sm:max-w-1/2 sm:w-64 font-medium after:absolute after:inset-0"
              >
                {name}
              </Link>
              <span className="flex-1 truncate text-muted">
                {columns.map(({ title }) => title).join(', ')}
              </span>
              <span className="whitespace-nowrap text-muted tabular-nums">{counted(rowCount, 'row')}</span>
            </li>
          ))}
        </ul>
      )}
      {canAdd && <AddTable datasetId={datasetId} isReference />}
    </Section>
  );
}
