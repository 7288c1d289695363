import { isFiltered, WHOLE_TABLE } from '@emend/core/view';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import type { ColumnChoice } from '@/features/tables/selection/column-fields';
import type { StepKind, StepRequest } from '@/features/tables/step-menu/step-request';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import { query } from '@/ui/call';

export type Scope = 'all' | 'view' | 'selection';

const OF_ALL_ROWS: readonly StepKind[] = ['rename', 'reorder', 'removeColumns', 'addRow'];

/** The rows that the person may choose between. */
function scopesFor({ kind, selection }: StepRequest, hasFilter: boolean): Scope[] {
  if (OF_ALL_ROWS.includes(kind)) return ['all'];
  const isRemoval = kind === 'removeRows';
  const offered = {
    view: hasFilter,
    all: !isRemoval,
    selection: selection !== undefined && (isRemoval || selection.limit > 1),
  };
  return (['view', 'all', 'selection'] as const).filter((scope) => offered[scope]);
}

/** The table and the rows that a step's dialog works on. They stand still, so that a preview cannot change unnoticed. */
export function useStepDraft(request: StepRequest, onClose: () => void) {
  const latest = useTableState();
  const grid = useGridView();
  const [{ table, view }, setBasis] = useState({ table: latest, view: grid.view });
  const catchUp = () => setBasis({ table: latest, view: grid.view });
  const writing = useWrite('applyStep');
  const [isSent, setSent] = useState(false);
  // Opening the menu may have ended an edit, which lands a moment later.
  if (!isSent && (latest.ownWrite?.version ?? 0) > table.version) catchUp();

  const [scopes] = useState(scopesFor(request, isFiltered(view)));
  const [scope, setScope] = useState(scopes[0]);
  const { id: tableId, version: basedOn, columns } = table;
  const { selection } = request;
  const selected = useQuery({
    ...query('findRowsSeen', { tableId, ...(selection as NonNullable<typeof selection>) }),
    enabled: scope === 'selection',
    staleTime: 'static',
  });
  const basis = { tableId, basedOn, view: scope === 'view' ? view : WHOLE_TABLE };
  return {
    columns,
    titlesOf: (ids: readonly number[]) =>
      ids.flatMap((id) => columns.find((column) => column.id === id)?.title ?? []),
    basis,
    /** Undefined while the selected rows are being found. */
    place: scope === 'selection' ? selected.data && { tableId, basedOn, rows: selected.data } : basis,
    placeError: scope === 'selection' ? selected.error : null,
    rows: { scopes, scope, setScope, selectedCount: selection?.limit ?? 0 },
    isOvertaken: !isSent && latest.version > basedOn,
    catchUp,
    isSent,
    async send(input: Parameters<typeof writing.write>[0]) {
      setSent(true);
      const saved = await writing.write(input);
      if (saved) onClose();
      else setSent(false);
      return saved !== null;
    },
    onClose,
  };
}

export type StepDraft = ReturnType<typeof useStepDraft>;

export interface FormProps {
  draft: StepDraft;
  /** The one whose menu it was, or the cursor's. */
  column: ColumnChoice;
}
