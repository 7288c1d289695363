'use client';

import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { GitCompareArrows } from 'lucide-react';
import { parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs';
import { useEffect, useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { UndoDialog } from '@/features/tables/table/undo-dialog';
import { Button, LinkButton } from '@/ui/button';
import { call } from '@/ui/call';
import { SelectField } from '@/ui/fields';
import { Page, Placeholder } from '@/ui/page';
import { Notice, Pending } from '@/ui/states';
import { ChangesetEntry } from './changeset-entry';
import { type Changeset, KINDS } from './kinds';

const KIND_NAMES = Object.keys(KINDS) as Changeset['kind'][];
const FILTERS = { person: parseAsString, kind: parseAsStringLiteral(KIND_NAMES) };

function Filters({ people }: { people: readonly { id: string; name: string }[] }) {
  const [{ person, kind }, set] = useQueryStates(FILTERS);
  return (
    <div className="flex gap-2">
      <SelectField
        hideLabel
        label="Person"
        className="w-42 sm:w-48"
        value={person ?? ''}
        options={[
          { value: '', label: 'Everyone' },
          ...people.map(({ id, name }) => ({ value: id, label: name })),
        ]}
        onChange={(id) => set({ person: id || null })}
      />
      <SelectField<Changeset['kind'] | ''>
        hideLabel
        label="Kind of change"
        className="w-42 sm:w-48"
        value={kind ?? ''}
        options={[
          { value: '', label: 'All changes' },
          ...KIND_NAMES.map((value) => ({ value, label: KINDS[value].label })),
        ]}
        onChange={(value) => set({ kind: value || null })}
      />
      {(person || kind) && (
        <Button look="quiet" onClick={() => set(null)}>
          Clear filters
        </Button>
      )}
    </div>
  );
}

export function HistoryScreen() {
  const { id: tableId, version, href } = useTableState();
  const [{ person, kind }] = useQueryStates(FILTERS);
  const [undoing, setUndoing] = useState<Changeset | null>(null);
  const input = { tableId, authorId: person ?? undefined, kind: kind ?? undefined };
  const history = useInfiniteQuery({
    queryKey: ['listChangesets', input],
    queryFn: ({ pageParam }) => call('listChangesets', { ...input, before: pageParam }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
  });
  // Fetched again rather than keyed by the version, so that somebody else's change does not fold the older pages away.
  const { refetch } = history;
  const listedUpTo = history.data?.pages[0].version;
  useEffect(() => {
    if (listedUpTo !== undefined && listedUpTo < version) void refetch();
  }, [listedUpTo, version, refetch]);
  if (!history.data) return <Pending of={history} />;
  const changesets = history.data.pages.flatMap((page) => page.changesets);
  return (
    <Page
      title="History"
      text="Each change makes a version. Undoing one keeps all later work, and is recorded too."
      actions={
        version > 1 && (
          <LinkButton href={`${href}/history/compare`}>
            <GitCompareArrows />
            Compare versions
          </LinkButton>
        )
      }
    >
      <div className="flex flex-col gap-3">
        <Filters people={history.data.pages[0].people} />
        {changesets.length === 0 ? (
          <Placeholder>No change matches these filters.</Placeholder>
        ) : (
          <ol aria-label="Changes" className="border-t">
            {changesets.map((changeset) => (
              <ChangesetEntry
                key={changeset.version}
                changeset={changeset}
                onUndo={() => setUndoing(changeset)}
              />
            ))}
          </ol>
        )}
        {history.isFetchNextPageError && <Notice tone="bad">{history.error?.message}</Notice>}
        {history.hasNextPage && (
          <Button className="self-center" onClick={() => history.fetchNextPage()}>
            Show older changes
          </Button>
        )}
      </div>
      {undoing && <UndoDialog changeset={undoing} onClose={() => setUndoing(null)} />}
    </Page>
  );
}
