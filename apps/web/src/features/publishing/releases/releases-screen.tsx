'use client';

import { useInfiniteQuery } from '@tanstack/react-query';
import { PackageCheck, Snowflake } from 'lucide-react';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { Button } from '@/ui/button';
import { call, FOLLOW_MS } from '@/ui/call';
import { Page } from '@/ui/page';
import { Empty, Notice, Pending } from '@/ui/states';
import { FreezeDialog } from './freeze-dialog';
import { ReleaseCard } from './release-card';

const ABOUT = 'A release is a named version that never changes, however much work follows.';

export function ReleasesScreen() {
  const { id: tableId, can } = useTableState();
  const [isFreezing, setIsFreezing] = useState(false);
  const list = useInfiniteQuery({
    queryKey: ['listReleases', tableId],
    queryFn: ({ pageParam }) => call('listReleases', { tableId, after: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    refetchInterval: FOLLOW_MS,
  });
  if (!list.data) return <Pending of={list} />;
  const releases = list.data.pages.flatMap((page) => page.releases);
  const [{ seesAll }] = list.data.pages;
  const freeze = can.includes('release') && seesAll && (
    <Button look="primary" aria-haspopup="dialog" onClick={() => setIsFreezing(true)}>
      <Snowflake />
      Freeze a release
    </Button>
  );
  return (
    <>
      {releases.length === 0 ? (
        <Empty
          icon={<PackageCheck />}
          title="No releases yet"
          text={`${ABOUT} Its audit pack proves how it came from the original file.${freeze ? '' : ' A curator or an admin who sees every column can freeze one.'}`}
        >
          {freeze}
        </Empty>
      ) : (
        <Page title="Releases" text={ABOUT} actions={freeze}>
          <div className="flex flex-col gap-4">
            {seesAll ? (
              <Notice tone="info">
                Anyone with an audit pack can replay it, with no access to this server:{' '}
                <code className="font-mono text-xs">emend verify PACK.zip --expect FINGERPRINT</code>
              </Notice>
            ) : (
              <Notice tone="info">
                Some columns are hidden from you. Your exports leave them out, and you cannot have audit
                packs.
              </Notice>
            )}
            {releases.map((release) => (
              <ReleaseCard key={release.id} release={release} />
            ))}
          </div>
          {list.hasNextPage && (
            <Button className="self-center" onClick={() => list.fetchNextPage()}>
              Show older releases
            </Button>
          )}
        </Page>
      )}
      {isFreezing && <FreezeDialog onClose={() => setIsFreezing(false)} />}
    </>
  );
}
