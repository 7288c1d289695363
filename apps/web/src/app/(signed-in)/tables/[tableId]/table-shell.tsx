'use client';

import { LABEL_GOAL } from '@emend/core/methods';
import { figure } from '@emend/text/words';
import type { ReactNode } from 'react';
import { TopBar } from '@/features/access/accounts/top-bar';
import { RunStatus } from '@/features/cleaning/runs/run-status';
import { DownloadButton } from '@/features/publishing/downloads/download-button';
import { CellPanelProvider } from '@/features/tables/cell/panel-slot';
import { editQueueOf } from '@/features/tables/grid/editing/edit-queue';
import { DatasetMenu } from '@/features/tables/table/dataset-menu';
import { useTableState } from '@/features/tables/table/table-context';
import { TableProvider } from '@/features/tables/table/table-provider';
import { useWrite } from '@/features/tables/table/use-write';
import { CellPanel } from '@/features/trust/cell-panel/cell-panel';
import { useKey } from '@/ui/use-key';

function TableBar() {
  const { id, name, dataset, can, href, labelCount, rowCount, reviewCount, isOffline } = useTableState();
  // The last action may be an edit that is still on its way.
  const undo = useWrite('undoChangeset', { repeats: true });
  useKey('mod+z', () => void editQueueOf(id).inTurn(() => undo.write({})), can.includes('undoOwn'));
  const redo = useWrite('redoChangeset', { repeats: true });
  useKey(
    'mod+shift+z, mod+y',
    () => void editQueueOf(id).inTurn(() => redo.write({})),
    can.includes('undoOwn'),
  );
  const goal = Math.min(LABEL_GOAL, rowCount);
  const curatorTabs = [
    {
      title: 'Label',
      href: `${href}/label`,
      badge: labelCount < goal ? `${labelCount}/${goal}` : figure(labelCount),
    },
    { title: 'Review', href: `${href}/review`, badge: reviewCount > 0 && figure(reviewCount) },
    { title: 'Duplicates', href: `${href}/duplicates` },
    { title: 'Runs', href: `${href}/runs` },
  ];
  const tabs = [
    { title: 'Table', href },
    ...(can.includes('repair') ? curatorTabs : []),
    { title: 'Rules', href: `/datasets/${dataset.id}/rules?table=${id}` },
    { title: 'History', href: `${href}/history` },
    { title: 'Recipe', href: `${href}/recipe` },
    { title: 'Files', href: `${href}/loads` },
    { title: 'Releases', href: `${href}/releases` },
  ];
  return (
    <TopBar title={name} dataset={dataset} tabs={tabs}>
      {/* Its room is kept and its text cut to fit, so that a run that starts moves no tab from under the pointer. */}
      <div className="flex justify-end xl:w-40 xl:grow">
        {(can.includes('run') || isOffline) && <RunStatus isOffline={isOffline} />}
      </div>
      <DownloadButton />
      <DatasetMenu />
    </TopBar>
  );
}

/** The frame around a table's screens. */
export function TableShell({ tableId, children }: { tableId: string; children: ReactNode }) {
  return (
    <TableProvider tableId={tableId} above={<TopBar />}>
      <TableBar />
      <main className="panes">
        <CellPanelProvider panel={CellPanel}>{children}</CellPanelProvider>
      </main>
    </TableProvider>
  );
}
