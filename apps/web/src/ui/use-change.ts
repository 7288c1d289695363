import { useQueryClient } from '@tanstack/react-query';
import type { CallName, Input, Output } from '@/server/calls';
import { call } from './call';
import { useAction } from './use-action';

/** A change to settings. Changes are sent in turn, and each is pending until the page shows what came of it. */
export function useChange<Name extends CallName>(name: Name, onDone?: (output: Output<Name>) => void) {
  const client = useQueryClient();
  return useAction({
    mutationFn: (input: Input<Name>): Promise<Output<Name>> => call(name, input),
    // These carry no idempotency key, so one whose answer was lost must not be sent again.
    retry: false,
    scope: { id: name },
    async onSettled(output, error) {
      await client.invalidateQueries();
      if (!error) onDone?.(output as Output<Name>);
    },
  });
}
