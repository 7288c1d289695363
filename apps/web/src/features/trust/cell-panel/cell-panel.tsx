'use client';

import { figure } from '@emend/text/words';
import clsx from 'clsx';
import { Lock } from 'lucide-react';
import { FixOffer } from '@/features/cleaning/bulk/fix-offer';
import { CellHistory } from '@/features/tables/cell/cell-history';
import type { CellPanelProps } from '@/features/tables/cell/panel-slot';
import { RestOfRow } from '@/features/tables/cell/rest-of-row';
import { useCell } from '@/features/tables/cell/use-cell';
import { useTableState } from '@/features/tables/table/table-context';
import { ProvenanceGraph } from '@/features/trust/provenance/provenance-graph';
import { Comments } from '@/features/work/comments/comments';
import type { Output } from '@/server/calls';
import { PANEL_CLASS, PanelSection } from '@/ui/cell/panel-section';
import { STATUSES, StatusIcon } from '@/ui/cell/status';
import { Link } from '@/ui/link';
import { Notice, Pending } from '@/ui/states';
import { Time } from '@/ui/time';
import { CellQuestion } from './cell-question';
import { CellValue } from './cell-value';
import { OpenWork } from './open-work';
import { useEarlyCommand } from './use-early-command';

type Cell = Output<'getCell'>;

function Heading({ cell: { columnTitle, row, status, isValidated, isProtected } }: { cell: Cell }) {
  return (
    <div className="flex items-center gap-2">
      <h2 className="truncate font-semibold">{columnTitle}</h2>
      {isProtected && <Lock aria-label="Protected" className="size-3 shrink-0 text-muted" />}
      <span className="mr-auto whitespace-nowrap text-muted">row {figure(row + 1)}</span>
      {status && (
        <span
          className={clsx(
            'flex items-center gap-1 rounded-full px-2 py-0.5 font-medium text-xs',
            STATUSES[status].ink,
            STATUSES[status].fill,
          )}
        >
          <StatusIcon status={status} decorative />
          {status === 'repaired' && isValidated ? 'Validated' : STATUSES[status].title}
        </span>
      )}
    </div>
  );
}

function CellDetails({ cell, place, onLeave, grid }: Omit<CellPanelProps, 'address'> & { cell: Cell }) {
  const { columnId, row } = cell;
  const { href } = useTableState();
  return (
    <>
      <section className="flex flex-col gap-2 border-b p-4">
        <Heading cell={cell} />
        {place !== 'task' && cell.isPresent && <CellValue {...{ cell, onLeave, grid }} />}
        {!cell.isPresent && <Notice tone="info">This row is not in the file that was last loaded.</Notice>}
        {cell.carried && (
          <p className="text-muted text-xs">
            Carried over from an earlier file. First approved by {cell.carried.author},{' '}
            <Time at={cell.carried.at} />, in{' '}
            <Link
              href={`${href}?at=${cell.carried.version}&row=${row + 1}&column=${columnId}`}
              className="underline"
            >
              version {cell.carried.version}
            </Link>
            .
          </p>
        )}
        {cell.doubt && (
          <Notice tone="warn">
            <span className="font-medium">Worth a second look.</span> {cell.doubt}
          </Notice>
        )}
        {cell.note && <p className="text-muted text-xs">{cell.note}</p>}
        {place !== 'task' &&
          cell.tasks.map(({ id, kind, holder }) => (
            <p key={id} className="text-muted text-xs">
              {holder ? `${holder} has it to ${kind}.` : `It waits for someone to ${kind} it.`}
            </p>
          ))}
      </section>
      {place !== 'task' && <OpenWork cell={cell} isInGrid={place === 'grid'} />}
      {place !== 'grid' && (
        <PanelSection title="The rest of the row">
          <RestOfRow cells={cell.restOfRow} />
        </PanelSection>
      )}
      {cell.history.some(({ change }) => change) && <ProvenanceGraph {...{ columnId, row }} />}
      <PanelSection title="History">
        <CellHistory {...cell} />
      </PanelSection>
      <PanelSection title="Comments">
        <Comments on={{ columnId, row }} comments={cell.comments} />
      </PanelSection>
    </>
  );
}

export function CellPanel({ address, ...rest }: CellPanelProps) {
  const result = useCell(address);
  const cell = result.data;
  // The last cell stays on screen while the next one loads, but must not take the keys meant for that one.
  const isCurrent =
    cell?.row === address.row && cell.columnId === address.columnId && !rest.grid?.isRowLoading;
  const panel = useEarlyCommand(rest.place === 'grid' && !isCurrent, rest.onLeave);
  return (
    <aside ref={panel} tabIndex={-1} aria-label="Cell" aria-busy={!isCurrent} className={PANEL_CLASS}>
      {cell ? (
        <fieldset disabled={!isCurrent} className="min-w-0 disabled:**:opacity-100">
          <CellQuestion
            key={`${cell.columnId}/${cell.row}`}
            cell={cell}
            isCurrent={isCurrent}
            isInGrid={rest.place === 'grid'}
          >
            {(shown) => <CellDetails cell={shown} {...rest} />}
          </CellQuestion>
        </fieldset>
      ) : (
        <Pending of={result} />
      )}
      {rest.place === 'grid' && <FixOffer columnId={address.columnId} />}
    </aside>
  );
}
