import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useTableState } from '@/features/tables/table/table-context';
import type { Input } from '@/server/calls';
import { query } from '@/ui/call';
import { useGridView } from './use-grid-view';

type CountName = 'countColumnFacet' | 'countRuleFacets' | 'countStateFacet';

/** Counts under the present view. The last ones stay on screen until the next arrive. */
export function useViewQuery<Name extends CountName>(
  name: Name,
  input: Omit<Input<Name>, 'tableId'>,
  enabled = true,
) {
  const { id: tableId, stamp } = useTableState();
  const { view, at } = useGridView();
  const { facets, search } = view;
  return useQuery({
    ...query(name, { ...input, tableId, at, view: { facets, search } } as Input<Name>, stamp),
    placeholderData: keepPreviousData,
    enabled,
  });
}

export function useProfiles() {
  const { id: tableId, profileStamp } = useTableState();
  const { at } = useGridView();
  const profiles = query('getProfiles', { tableId, at }, profileStamp);
  return useQuery({ ...profiles, placeholderData: keepPreviousData });
}
