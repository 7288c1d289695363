import type { View } from '@emend/core/view';
import { useState } from 'react';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { useTableState } from '@/features/tables/table/table-context';

/** The view and version that a dialog works on. The version stands still, so that a preview cannot change unnoticed. */
export function useFixBasis(otherView?: View) {
  const { id: tableId, version } = useTableState();
  const { view } = useGridView();
  const [basedOn, setBasedOn] = useState(version);
  return { input: { tableId, view: otherView ?? view, basedOn }, catchUp: () => setBasedOn(version) };
}

export type FixBasis = ReturnType<typeof useFixBasis>;
