import type { MethodName } from '@emend/core/methods';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { call } from '@/client/call';
import { useTableState } from '@/table/table-context';

export function useRunActions() {
  const { id: tableId } = useTableState();
  const client = useQueryClient();
  const onSettled = () => client.invalidateQueries();
  const start = useMutation({
    mutationFn: (method?: MethodName) => call('startRun', { tableId, method }),
    onSettled,
  });
  const cancel = useMutation({ mutationFn: (runId: string) => call('cancelRun', { runId }), onSettled });
  return { start: (method?: MethodName) => start.mutate(method), cancel: cancel.mutate };
}
