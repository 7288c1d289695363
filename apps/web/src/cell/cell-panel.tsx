import { keepPreviousData, useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { query } from '@/client/call';
import { Button } from '@/controls/button';
import { figure } from '@/controls/figures';
import { Notice, Pending } from '@/controls/states';
import type { Output } from '@/server/calls';
import { useTableState } from '@/table/table-context';
import { useWrite } from '@/table/use-write';
import { CellHistory, Factors } from './cell-history';
import { CellText } from './cell-text';
import { CellValue } from './cell-value';
import { Change } from './change';
import { Confidence } from './confidence';
import { STATUSES, StatusIcon } from './status';

export interface CellAddress {
  readonly columnId: number;
  readonly row: number;
  /** The run whose findings to show, if not the latest. */
  readonly runId?: string;
}

type Cell = Output<'getCell'>;

export function useCell(address: CellAddress | undefined) {
  const { id: tableId, stamp } = useTableState();
  return useQuery({
    ...query('getCell', { tableId, columnId: 0, row: 0, ...address }, stamp),
    enabled: address !== undefined,
    placeholderData: keepPreviousData,
  });
}

function Section({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section className="flex flex-col gap-2 border-b p-4 last:border-b-0">
      <div className="flex items-center justify-between text-xs">
        <h3 className="eyebrow">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

function ProposalSection({ cell, canDecide }: { cell: Cell; canDecide: boolean }) {
  const { columnId, row, runId, version, proposal } = cell;
  const { write, isPending } = useWrite('decideProposals');
  if (!proposal || !runId) return null;
  const decide = (verdict: 'accept' | 'reject') =>
    write({ runId, columnId, pattern: proposal.pattern, only: [row], verdict, basedOn: version });
  return (
    <Section title="Proposed repair" aside={<Confidence value={proposal.confidence} />}>
      <Change before={cell.value} after={proposal.after} />
      <p className="wrap-anywhere text-muted">{proposal.reason}</p>
      <Factors factors={proposal.factors} />
      {canDecide && (
        <div className="mt-1 flex gap-2">
          <Button small look="primary" hotkey="y" disabled={isPending} onClick={() => decide('accept')}>
            Accept
          </Button>
          <Button small hotkey="n" disabled={isPending} onClick={() => decide('reject')}>
            Reject
          </Button>
        </div>
      )}
    </Section>
  );
}

interface Props {
  address: CellAddress;
  /** In review the pattern's buttons decide, and the panel shows the row, which is not on screen. */
  place: 'grid' | 'review';
  onLeave?: () => void;
}

function CellDetails({ cell, place, onLeave }: Omit<Props, 'address'> & { cell: Cell }) {
  const { status, flag, proposal } = cell;
  return (
    <>
      <section className="flex flex-col gap-2 border-b p-4">
        <div className="flex items-center gap-2">
          <h2 className="truncate font-semibold">{cell.columnTitle}</h2>
          <span className="mr-auto whitespace-nowrap text-muted">row {figure(cell.row + 1)}</span>
          {status && (
            <span
              className={clsx(
                'flex items-center gap-1 rounded-full px-2 py-0.5 font-medium text-xs',
                STATUSES[status].ink,
                STATUSES[status].fill,
              )}
            >
              <StatusIcon status={status} decorative />
              {STATUSES[status].title}
            </span>
          )}
        </div>
        <CellValue cell={cell} onLeave={onLeave} />
        {cell.doubt && (
          <Notice tone="warn">
            <span className="font-medium">Worth a second look.</span> {cell.doubt}
          </Notice>
        )}
        {cell.note && <p className="text-muted text-xs">{cell.note}</p>}
      </section>
      <ProposalSection cell={cell} canDecide={place === 'grid'} />
      {flag && flag.reason !== proposal?.reason && (
        <Section title="Why it was flagged" aside={<Confidence value={flag.confidence} />}>
          <p className="wrap-anywhere">{flag.reason}</p>
        </Section>
      )}
      {place === 'review' && (
        <Section title="The rest of the row">
          <dl className="grid grid-cols-[minmax(0,2fr)_minmax(0,3fr)] gap-x-3 gap-y-1">
            {cell.restOfRow.map(({ id, title, value }) => (
              <div key={id} className="contents">
                <dt className="truncate text-muted">{title}</dt>
                <dd className="truncate" title={value}>
                  <CellText value={value} />
                </dd>
              </div>
            ))}
          </dl>
        </Section>
      )}
      <Section title="History">
        <CellHistory {...cell} />
      </Section>
    </>
  );
}

export const PANEL_CLASS = 'flex w-80 shrink-0 flex-col overflow-auto border-l bg-panel';

export function CellPanel({ address, ...rest }: Props) {
  const result = useCell(address);
  const cell = result.data;
  // The last cell stays on screen while the next one loads, but must not take the keys meant for that one.
  const isCurrent = cell?.row === address.row && cell.columnId === address.columnId;
  return (
    <aside aria-label="Cell" aria-busy={!isCurrent} className={PANEL_CLASS}>
      {cell ? (
        <fieldset disabled={!isCurrent} className="min-w-0 disabled:**:opacity-100">
          <CellDetails key={`${cell.columnId}/${cell.row}`} cell={cell} {...rest} />
        </fieldset>
      ) : (
        <Pending of={result} />
      )}
    </aside>
  );
}
