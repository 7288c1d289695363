import { counted } from '@emend/text/words';
import { Download } from 'lucide-react';
import { useTableState } from '@/features/tables/table/table-context';
import { Button } from '@/ui/button';
import { call } from '@/ui/call';
import { ConfirmDialog } from '@/ui/form-dialog';
import { saveJson } from '@/ui/save-json';
import { Spinner } from '@/ui/states';
import { useAction } from '@/ui/use-action';
import { LeftOut } from './left-out';

export function ExportButton() {
  const { id: tableId, name } = useTableState();
  const { data, isPending, mutate, reset } = useAction({
    mutationFn: () => call('exportRecipe', { tableId }),
  });
  return (
    <>
      <Button onClick={() => mutate()}>
        {isPending ? <Spinner /> : <Download />}
        Export…
      </Button>
      {data && (
        <ConfirmDialog
          focusAction
          title="Export the recipe"
          action="Download"
          onClose={reset}
          onSubmit={async () => {
            saveJson(`${name}.recipe.json`, data.text);
            reset();
          }}
        >
          <p className="text-muted">
            {counted(data.stepCount, 'step')}, the types of {counted(data.typeCount, 'column')} and{' '}
            {counted(data.ruleCount, 'rule')}. Apply it to another table, or give it to{' '}
            <code>emend apply</code> and <code>emend check</code>.
          </p>
          <LeftOut titles={data.leftOut} />
        </ConfirmDialog>
      )}
    </>
  );
}
