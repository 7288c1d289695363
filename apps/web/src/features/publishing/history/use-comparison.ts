import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { parseAsInteger, parseAsStringLiteral, useQueryStates } from 'nuqs';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { query } from '@/ui/call';
import { pageAt } from '@/ui/pager';

const PARAMETERS = {
  from: parseAsInteger.withDefault(1),
  to: parseAsInteger,
  show: parseAsStringLiteral(['cells', 'added', 'removed']).withDefault('cells'),
  column: parseAsInteger,
  page: parseAsInteger.withDefault(1),
};

/** The comparison that the address names. With no `to`, it ends at the version that was newest when it was opened. */
export function useComparison() {
  const { id: tableId, version } = useTableState();
  const [opened] = useState(version);
  const [parameters, set] = useQueryStates(PARAMETERS);
  const { from, show, column, page } = parameters;
  const to = parameters.to ?? opened;
  const status = useQuery({
    ...query('compareVersions', { tableId, from, to, show, columnId: column ?? undefined, ...pageAt(page) }),
    placeholderData: keepPreviousData,
  });
  return { from, to, show, column, page, set, status };
}
