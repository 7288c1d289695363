'use client';

import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { Bot, FileUp, Flag, Link2, ListChecks, Lock, Pencil, ShieldCheck, Tag, Undo2 } from 'lucide-react';
import { ROLE_NAMES } from '@/accounts/role-names';
import { call } from '@/client/call';
import { Button } from '@/controls/button';
import { Pending } from '@/controls/states';
import { Time } from '@/controls/time';
import type { Output } from '@/server/calls';
import { useTableState } from '@/table/table-context';
import { useWrite } from '@/table/use-write';
import { ImportReport } from './import-report';

const ICONS = {
  import: FileUp,
  label: Tag,
  edit: Pencil,
  review: ListChecks,
  undo: Undo2,
  report: Flag,
  verdict: ShieldCheck,
  program: Bot,
  settings: Lock,
  link: Link2,
};

function Entry({ changeset }: { changeset: Output<'listChangesets'>['changesets'][number] }) {
  const { version, kind, summary, note, author, role, at, isUndone, canUndo } = changeset;
  const undo = useWrite('undoChangeset');
  const Icon = ICONS[kind];
  return (
    <li className="flex min-h-10 items-center gap-3 border-b px-3 py-1.5">
      <Icon aria-hidden="true" className="size-3.5 shrink-0 text-muted" />
      <span className={clsx('wrap-anywhere flex-1', isUndone && 'text-muted line-through')}>
        {summary}
        {note && <span className="block text-muted">“{note}”</span>}
      </span>
      <span className="text-muted">
        {author}, as {ROLE_NAMES[role]}
      </span>
      <span className="w-40 text-right text-muted tabular-nums">
        <Time at={at} />
      </span>
      <span className="w-16 text-right text-muted">
        {isUndone && 'Undone'}
        {canUndo && (
          <Button small look="quiet" disabled={undo.isPending} onClick={() => undo.write({ version })}>
            Undo
          </Button>
        )}
      </span>
    </li>
  );
}

export function HistoryScreen() {
  const { id: tableId, version } = useTableState();
  const history = useInfiniteQuery({
    queryKey: ['listChangesets', tableId, version],
    queryFn: ({ pageParam }) => call('listChangesets', { tableId, before: pageParam }),
    initialPageParam: version + 1,
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
  });
  if (!history.data) return <Pending of={history} />;
  return (
    <div className="flex-1 overflow-auto">
      <div className="mx-auto flex max-w-5xl flex-col gap-6 p-8">
        <div>
          <h2 className="font-semibold text-xl">History</h2>
          <p className="text-muted">Undoing a change keeps all later work, and is recorded too.</p>
        </div>
        <ImportReport />
        <ol aria-label="Changes" className="border-t">
          {history.data.pages
            .flatMap((page) => page.changesets)
            .map((changeset) => (
              <Entry key={changeset.version} changeset={changeset} />
            ))}
        </ol>
        {history.hasNextPage && (
          <Button className="self-center" onClick={() => history.fetchNextPage()}>
            Show older changes
          </Button>
        )}
      </div>
    </div>
  );
}
