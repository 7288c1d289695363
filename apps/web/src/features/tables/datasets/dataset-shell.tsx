'use client';

import type { Action } from '@emend/core/permissions';
import { useQuery } from '@tanstack/react-query';
import { createContext, type ReactNode, use, useMemo } from 'react';
import { TopBar } from '@/features/access/accounts/top-bar';
import type { Output } from '@/server/calls';
import { followed } from '@/ui/call';
import { whyGone } from '@/ui/failures';
import { GoneOrPending } from './gone-or-pending';

export type Dataset = Output<'getDataset'> & { readonly href: string };

const DatasetContext = createContext<Dataset | null>(null);

export function useDataset(): Dataset {
  const dataset = use(DatasetContext);
  if (!dataset) throw new Error('This is for a dataset’s pages');
  return dataset;
}

const TABS: { title: string; path: string; needs: Action }[] = [
  { title: 'Tables', path: '', needs: 'browse' },
  { title: 'Rules', path: '/rules', needs: 'browse' },
  { title: 'Jobs', path: '/jobs', needs: 'oversee' },
  { title: 'Dashboard', path: '/dashboard', needs: 'oversee' },
  { title: 'Team', path: '/team', needs: 'oversee' },
  { title: 'Agents', path: '/agents', needs: 'manage' },
  { title: 'Columns', path: '/columns', needs: 'manage' },
  { title: 'Webhooks', path: '/webhooks', needs: 'manage' },
];

/** The frame around a dataset's screens. */
export function DatasetShell({ datasetId, children }: { datasetId: string; children: ReactNode }) {
  const status = useQuery(followed('getDataset', { datasetId }));
  const { data, error } = status;
  const dataset = useMemo(() => data && { ...data, href: `/datasets/${data.id}` }, [data]);
  if (!dataset || whyGone(error)) {
    return (
      <>
        <TopBar />
        <GoneOrPending of={status} />
      </>
    );
  }
  const tabs = TABS.filter(({ needs }) => dataset.can.includes(needs)).map(({ title, path }) => ({
    title,
    href: dataset.href + path,
  }));
  return (
    <DatasetContext value={dataset}>
      <TopBar title={dataset.name} tabs={tabs} />
      <main className="panes">{children}</main>
    </DatasetContext>
  );
}
