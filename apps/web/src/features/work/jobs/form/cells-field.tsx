import type { Selection } from '@emend/core';
import { counted } from '@emend/text/words';
import clsx from 'clsx';
import { Plus } from 'lucide-react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { SelectionPicker, wholeTable } from '@/features/tables/selection/selection-picker';
import { Letter } from '@/features/work/jobs/letter';
import { Button } from '@/ui/button';
import { useSettledQuery } from '@/ui/use-settled-query';

const COUNT_WAIT_MS = 150;

function CellCount({ cells }: { cells: Selection[] }) {
  const { id: datasetId } = useDataset();
  const { data, error, isCurrent } = useSettledQuery('countJobCells', { datasetId, cells }, COUNT_WAIT_MS);
  return (
    <output
      aria-label="Cells chosen"
      aria-busy={!isCurrent}
      className={clsx('ml-auto tabular-nums', error ? 'text-bad' : 'text-muted', !isCurrent && 'opacity-50')}
    >
      {error?.message ?? (data && counted(data.cellCount, 'cell'))}
    </output>
  );
}

/** The cells that a job covers, as one or more selections. */
export function CellsField({
  value,
  onChange,
}: {
  value: Selection[];
  onChange: (cells: Selection[]) => void;
}) {
  const { tables } = useDataset();
  const nextTable = tables.find(({ id }) => value.every(({ tableId }) => tableId !== id)) ?? tables[0];
  return (
    <section aria-label="Which cells?" className="flex flex-col gap-2">
      <div className="flex items-center gap-2">
        <Letter>C</Letter>
        <h3 className="font-medium">Which cells?</h3>
        <CellCount cells={value} />
      </div>
      {value.map((selection, index) => (
        <fieldset
          // biome-ignore lint/suspicious/noArrayIndexKey: a selection is known only by its place
          key={index}
          aria-label={`Selection ${index + 1}`}
          className="relative min-w-0 rounded-lg border p-4"
        >
          <SelectionPicker
            tables={tables}
            value={selection}
            onChange={(changed) => onChange(value.with(index, changed))}
          />
          {value.length > 1 && (
            <div className="-mr-2 -mb-2 mt-1 flex justify-end">
              <Button
                small
                look="quiet"
                aria-label={`Remove selection ${index + 1}`}
                onClick={() => onChange(value.toSpliced(index, 1))}
              >
                Remove selection
              </Button>
            </div>
          )}
        </fieldset>
      ))}
      <Button
        small
        look="quiet"
        className="self-start"
        onClick={() => onChange([...value, wholeTable(nextTable)])}
      >
        <Plus />
        Add more cells
      </Button>
    </section>
  );
}
