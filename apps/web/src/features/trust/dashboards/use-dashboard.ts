import { useQuery } from '@tanstack/react-query';
import type { Input } from '@/server/calls';
import { query } from '@/ui/call';
import { useScope } from './use-scope';

const POLL_MS = 15_000;

type Dashboard =
  | 'getAudits'
  | 'getCulprits'
  | 'getReliability'
  | 'getValidators'
  | 'listExpertise'
  | 'compareMethods'
  | 'getWorkload'
  | 'getLoadQuality'
  | 'getSource';

/** A dashboard's figures for the job and period in the address, kept fresh. */
export function useDashboard<Name extends Dashboard>(name: Name, more?: Partial<Input<Name>>) {
  const { scope } = useScope();
  return useQuery({ ...query(name, { ...scope, ...more } as Input<Name>), refetchInterval: POLL_MS });
}
