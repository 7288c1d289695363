'use client';

import { type ReactNode, useState } from 'react';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { OpenFix } from '@/features/tables/fix-menu/fix-menu';
import { FIX_TITLES, type FixRequest } from '@/features/tables/fix-menu/fix-request';
import { ColumnField } from '@/features/tables/selection/column-fields';
import { findGrid } from '@/features/tables/table/find-grid';
import { useTableState } from '@/features/tables/table/table-context';
import { AskToDiscard, Dialog } from '@/ui/dialog';
import { ExampleFix } from './example-fix';
import { MergeFix, type Ticks } from './merge-fix';
import { CaseFix, IdenticalFix, ReplaceFix, SpacesFix, StyleFix } from './plain-fixes';

function FixForm({ request, ticks, onClose }: { request: FixRequest; ticks: Ticks; onClose: () => void }) {
  const props = { columnId: request.columnId, onClose };
  switch (request.kind) {
    case 'identical':
      return <IdenticalFix {...request} {...props} />;
    case 'replace':
      return <ReplaceFix {...props} />;
    case 'spaces':
      return <SpacesFix {...props} />;
    case 'case':
      return <CaseFix {...props} />;
    case 'style':
      return <StyleFix {...props} />;
    case 'merge':
      return <MergeFix {...props} ticks={ticks} />;
    case 'example':
      return <ExampleFix {...props} examples={request.examples} />;
  }
}

function FixDialog(props: {
  request: FixRequest;
  columnTitle: string;
  onChange: (request?: FixRequest) => void;
}) {
  const { request, onChange } = props;
  const { columns } = useTableState();
  const [hasTicks, setHasTicks] = useState(false);
  const [asked, setAsked] = useState<{ discard: () => void }>();
  const askFirst = (discard: () => void) => (hasTicks ? setAsked({ discard }) : discard());
  const close = () => onChange(undefined);
  function discard() {
    asked?.discard();
    setAsked(undefined);
    setHasTicks(false);
  }
  return (
    <Dialog
      open
      wide
      finalFocus={findGrid}
      title={FIX_TITLES[request.kind] + (request.mayChooseColumn ? '' : ` in ${props.columnTitle}`)}
      onClose={close}
    >
      {request.mayChooseColumn && (
        <ColumnField
          label="Column"
          className="mb-3 w-64"
          columns={columns}
          value={request.columnId}
          onChange={(columnId) => askFirst(() => onChange({ ...request, columnId }))}
        />
      )}
      <FixForm key={request.columnId} request={request} ticks={{ setHasTicks, askFirst }} onClose={close} />
      <AskToDiscard open={asked !== undefined} onKeep={() => setAsked(undefined)} onDiscard={discard} />
    </Dialog>
  );
}

/** Goes around the grid and its panel. It holds the dialog, which must outlive the menu that opens it. */
export function BulkFixProvider({ children }: { children: ReactNode }) {
  const { can, columns } = useTableState();
  const { at } = useGridView();
  const [request, setRequest] = useState<FixRequest>();
  const mayFix = can.includes('repair') && at === undefined;
  const column = columns.find(({ id }) => id === request?.columnId);
  return (
    <OpenFix value={mayFix ? setRequest : null}>
      {children}
      {mayFix && request && column && (
        <FixDialog request={request} columnTitle={column.title} onChange={setRequest} />
      )}
    </OpenFix>
  );
}
