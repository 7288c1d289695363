import { useTableState } from '@/features/tables/table/table-context';
import type { Input } from '@/server/calls';
import { Notice } from '@/ui/states';
import { useSettledQuery } from '@/ui/use-settled-query';

const WAIT_MS = 120;

/** While a value is typed: the rules that it would break. They stop nobody from saving it. */
export function EditWarnings(edit: Omit<Input<'checkEdit'>, 'tableId'>) {
  const { id: tableId } = useTableState();
  const { data: warnings = [], error } = useSettledQuery('checkEdit', { ...edit, tableId }, WAIT_MS);
  return (
    <div role="status" aria-label="Rule warnings" className="flex flex-col gap-1 font-normal empty:hidden">
      {warnings.map(({ ruleId, name, reason, isChecked }) => (
        <Notice key={ruleId} tone="warn">
          <p className="font-medium">
            {isChecked ? 'Breaks' : 'Could not check'} the rule “{name}”
          </p>
          {reason}
        </Notice>
      ))}
      {error && <Notice tone="warn">The rules could not be checked. {error.message}</Notice>}
    </div>
  );
}
