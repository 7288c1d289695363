import type { CellStatus } from '@emend/core';
import { parseAsBoolean, parseAsInteger, parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs';
import { useMemo } from 'react';
import { STATUSES } from '@/cell/status';
import type { Input } from '@/server/calls';
import { useTableState } from '@/table/table-context';

export type GridView = NonNullable<Input<'readRows'>['view']>;

const PARAMETERS = {
  search: parseAsString.withDefault(''),
  status: parseAsStringLiteral(Object.keys(STATUSES) as CellStatus[]),
  /** The column's position, from 1. */
  sort: parseAsInteger,
  descending: parseAsBoolean.withDefault(false),
};

/** What the grid shows lives in the address, so that it can be reloaded and shared. */
export function useGridView() {
  const { columns } = useTableState();
  const [{ search, status, sort, descending }, set] = useQueryStates(PARAMETERS);
  const columnId = sort === null ? undefined : columns[sort - 1]?.id;
  const view: GridView = useMemo(
    () => ({
      search,
      status: status ?? undefined,
      sort: columnId === undefined ? undefined : { columnId, descending },
    }),
    [search, status, columnId, descending],
  );
  return { view, set };
}
