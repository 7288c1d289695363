import { useTableState } from '@/features/tables/table/table-context';
import { call } from '@/ui/call';
import { NumberField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { useAction } from '@/ui/use-action';
import { useForm } from '@/ui/use-form';
import type { Duplicates, Pair } from './use-duplicates';

/** Two rows by their numbers, which are then asked about like any pair, so that nobody links rows unseen. */
export function CompareRowsDialog(props: {
  onChosen: (chosen: { pair: Pair; seen: Duplicates['answer'] }) => void;
  onClose: () => void;
}) {
  const { id: tableId } = useTableState();
  const look = useAction({ mutationFn: (pair: Pair) => call('getDuplicates', { tableId, pair, limit: 1 }) });
  const form = useForm<Record<'first' | 'second', number | null>>(
    { first: null, second: null },
    async ({ first, second }) => {
      const pair: Pair = [Number(first) - 1, Number(second) - 1];
      props.onChosen({ pair, seen: (await look.mutateAsync(pair)).answer });
      props.onClose();
    },
  );
  return (
    <FormDialog title="Link two rows" action="Compare them" form={form} onClose={props.onClose}>
      <p className="text-muted">Give their numbers in the table. You will see them side by side first.</p>
      <div className="grid grid-cols-2 gap-4">
        <NumberField label="Row" autoFocus required min={1} {...form.field('first')} />
        <NumberField label="Other row" required min={1} {...form.field('second')} />
      </div>
    </FormDialog>
  );
}
