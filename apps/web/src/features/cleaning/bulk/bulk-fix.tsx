'use client';

import { type ReactNode, useState } from 'react';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { OpenFix } from '@/features/tables/fix-menu/fix-menu';
import { FIX_TITLES, type FixRequest } from '@/features/tables/fix-menu/fix-request';
import { ColumnField } from '@/features/tables/selection/column-fields';
import { findGrid } from '@/features/tables/table/find-grid';
import { useTableState } from '@/features/tables/table/table-context';
import { Dialog } from '@/ui/dialog';
import { ExampleFix } from './example-fix';
import { MergeFix } from './merge-fix';
import { CaseFix, IdenticalFix, ReplaceFix, SpacesFix, StyleFix } from './plain-fixes';

function FixForm({ request, onClose }: { request: FixRequest; onClose: () => void }) {
  const props = { columnId: request.columnId, onClose };
  switch (request.kind) {
    case 'identical':
      return <IdenticalFix {...props} from={request.from} to={request.to} />;
    case 'replace':
      return <ReplaceFix {...props} />;
    case 'spaces':
      return <SpacesFix {...props} />;
    case 'case':
      return <CaseFix {...props} />;
    case 'style':
      return <StyleFix {...props} />;
    case 'merge':
      return <MergeFix {...props} />;
    case 'example':
      return <ExampleFix {...props} examples={request.examples} />;
  }
}

/** Goes around the grid and its panel. It holds the dialog, which must outlive the menu that opens it. */
export function BulkFixProvider({ children }: { children: ReactNode }) {
  const { can, columns } = useTableState();
  const { at } = useGridView();
  const [request, setRequest] = useState<FixRequest>();
  const mayFix = can.includes('repair') && at === undefined;
  const column = columns.find(({ id }) => id === request?.columnId);
  const close = () => setRequest(undefined);
  return (
    <OpenFix value={mayFix ? setRequest : null}>
      {children}
      {mayFix && request && column && (
        <Dialog
          open
          wide
          finalFocus={findGrid}
          title={FIX_TITLES[request.kind] + (request.mayChooseColumn ? '' : ` in ${column.title}`)}
          onClose={close}
        >
          {request.mayChooseColumn && (
            <ColumnField
              label="Column"
              className="mb-3 w-64"
              columns={columns}
              value={column.id}
              onChange={(columnId) => setRequest({ ...request, columnId })}
            />
          )}
          <FixForm key={column.id} request={request} onClose={close} />
        </Dialog>
      )}
    </OpenFix>
  );
}
