'use client';

import { counted, figure, listed } from '@emend/text/words';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { Button, LinkButton } from '@/ui/button';
import { CellText } from '@/ui/cell/cell-text';
import { withSides } from '@/ui/cell/change';
import { NumberField } from '@/ui/fields';
import { Link } from '@/ui/link';
import { Page, Placeholder } from '@/ui/page';
import { Pager } from '@/ui/pager';
import { Pending } from '@/ui/states';
import { Table } from '@/ui/table';
import { Tabs } from '@/ui/tabs';
import { Time } from '@/ui/time';
import { CellLink } from './cell-link';
import { useComparison } from './use-comparison';

type Comparison = Output<'compareVersions'>;
type State = ReturnType<typeof useComparison>;

function VersionField(props: {
  label: string;
  value: number;
  about?: Comparison['from'];
  onChange: (version: number) => void;
}) {
  const { href, version: newest } = useTableState();
  const { label, about } = props;
  // What is being typed, until it is a version.
  const [draft, setDraft] = useState<{ value: number | null } | null>(null);
  return (
    <div className="flex min-w-0 items-start gap-3 rounded-lg border p-3">
      <NumberField
        {...{ label, min: 1, max: newest, className: 'w-24 shrink-0' }}
        value={draft ? draft.value : props.value}
        onBlur={() => setDraft(null)}
        onChange={(value) => {
          setDraft({ value });
          if (value !== null && Number.isInteger(value) && value >= 1 && value <= newest)
            props.onChange(value);
        }}
      />
      {about && (
        <div className="min-w-0">
          <p className="truncate" title={about.summary}>
            {about.summary}
          </p>
          <p className="truncate text-muted">
            {about.author} · <Time at={about.at} />
          </p>
          <Link
            href={about.version < newest ? `${href}?at=${about.version}` : href}
            className="text-accent hover:underline"
          >
            View the table at version {about.version}
          </Link>
        </div>
      )}
    </div>
  );
}

function ChangedCells({ comparison, state: { column, set } }: { comparison: Comparison; state: State }) {
  const { from, to, cells, changedCount } = comparison;
  if (changedCount === 0) return <Placeholder>No cell differs between these versions.</Placeholder>;
  const choices = [
    { id: null, title: 'All columns', changedCount },
    ...comparison.columns.filter((one) => one.changedCount > 0),
  ];
  return (
    <div className="flex gap-6 max-md:flex-col md:items-start">
      <nav
        aria-label="Changed columns"
        className="flex shrink-0 gap-0.5 max-md:flex-wrap md:w-48 md:flex-col"
      >
        {choices.map(({ id, title, changedCount }) => (
          <Button
            key={id}
            small
            look="quiet"
            aria-pressed={id === column}
            onClick={() => set({ column: id, page: null })}
          >
            <span className="flex-1 truncate text-left">{title}</span>
            <span className="font-normal tabular-nums">{figure(changedCount)}</span>
          </Button>
        ))}
      </nav>
      <Table
        className="table-fixed [&_td]:align-top"
        rows={withSides(cells)}
        columns={[
          {
            title: 'Cell',
            className: 'w-52 truncate',
            cell: (cell) => <CellLink cell={cell} at={to.version} />,
          },
          { title: `Version ${from.version}`, cell: ({ sides }) => sides.before },
          { title: `Version ${to.version}`, cell: ({ sides }) => sides.after },
        ]}
      />
    </div>
  );
}

function WholeRows({ comparison: { show, titles, rows, total } }: { comparison: Comparison }) {
  if (total === 0) return <Placeholder>No row was {show} between these versions.</Placeholder>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else that takes the focus
    <section tabIndex={0} aria-label={`${counted(total, 'row')} ${show}`} className="overflow-x-auto">
      <Table
        keepsColumns
        className="whitespace-nowrap"
        rows={rows}
        columns={[
          { title: 'Row', className: 'text-muted', cell: ({ row }) => figure(row + 1) },
          ...titles.map((title, at) => ({
            title,
            className: 'max-w-64 truncate',
            cell: ({ values }: (typeof rows)[number]) => <CellText quietBlank value={values[at]} />,
          })),
        ]}
      />
    </section>
  );
}

function ChangedColumns({ comparison }: { comparison: Comparison }) {
  const quoted = (titles: readonly string[]) => titles.map((title) => `“${title}”`);
  const lists = Object.entries({
    added: quoted(comparison.addedColumns),
    removed: quoted(comparison.removedColumns),
    renamed: comparison.renamedColumns.map(({ from, to }) => `“${from}” to “${to}”`),
  }).filter(([, items]) => items.length > 0);
  if (lists.length === 0) return null;
  return (
    <ul className="wrap-anywhere">
      {lists.map(([verb, items]) => (
        <li key={verb}>
          <span className="text-muted">
            {counted(items.length, 'column')} {verb}:
          </span>{' '}
          {listed(items)}
        </li>
      ))}
    </ul>
  );
}

export function CompareScreen() {
  const { href } = useTableState();
  const state = useComparison();
  const { from, to, show, page, set, status } = state;
  const comparison = status.data;
  const choose = (versions: { from?: number; to?: number }) =>
    set({ from, to, ...versions, column: null, page: null });
  return (
    <Page
      title="Compare versions"
      actions={<LinkButton href={`${href}/history`}>Back to the history</LinkButton>}
    >
      <div className="grid grid-cols-1 gap-3 md:grid-cols-2">
        <VersionField
          label="From version"
          value={from}
          about={comparison?.from}
          onChange={(from) => choose({ from })}
        />
        <VersionField
          label="To version"
          value={to}
          about={comparison?.to}
          onChange={(to) => choose({ to })}
        />
      </div>
      {comparison && <ChangedColumns comparison={comparison} />}
      {comparison ? (
        <Tabs
          label="Differences"
          value={show}
          onChange={(show) => set({ show, page: null })}
          tabs={[
            { value: 'cells', title: 'Cells changed', badge: figure(comparison.changedCount) },
            { value: 'added', title: 'Rows added', badge: figure(comparison.addedCount) },
            { value: 'removed', title: 'Rows removed', badge: figure(comparison.removedCount) },
          ]}
        >
          {comparison.show === 'cells' ? (
            <ChangedCells {...{ comparison, state }} />
          ) : (
            <WholeRows comparison={comparison} />
          )}
          <Pager
            label="Pages of differences"
            page={page}
            total={comparison.total}
            onChange={(page) => set({ page })}
          />
        </Tabs>
      ) : (
        <Pending of={status} />
      )}
    </Page>
  );
}
