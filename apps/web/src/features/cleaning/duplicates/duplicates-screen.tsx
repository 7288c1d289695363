'use client';

import { counted } from '@emend/text/words';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Copy, Download } from 'lucide-react';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import { Button, buttonClass } from '@/ui/button';
import { query } from '@/ui/call';
import { Confidence } from '@/ui/cell/confidence';
import { Page, Placeholder, Section } from '@/ui/page';
import { Empty, Loading, Notice, Pending, Spinner } from '@/ui/states';
import { useChange } from '@/ui/use-change';
import { PairQuestion } from './pair-question';
import { RowGroups } from './row-groups';

const PAGE_SIZE = 25;
const MAX_SHOWN = 1000;
const POLL_MS = 400;

export function DuplicatesScreen() {
  const { id: tableId, version } = useTableState();
  const [limit, setLimit] = useState(PAGE_SIZE);
  const result = useQuery({
    ...query('getDuplicates', { tableId, limit }, `${version}`),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.run?.isActive ? POLL_MS : false),
  });
  const find = useChange('findDuplicates');
  const link = useWrite('linkMatches');
  if (!result.data) return <Pending of={result} />;
  const { run, foundAt, question, answerCount, matches, matchCount, groups, groupCount } = result.data;
  const search = { disabled: find.isPending || run?.isActive, onClick: () => find.mutate({ tableId }) };

  if (foundAt === null && run?.isActive) return <Loading text={`${run.stage ?? 'Waiting for a worker'}…`} />;
  if (foundAt === null) {
    return (
      <Empty
        icon={<Copy />}
        title="Look for duplicates"
        text={
          run?.error ??
          'Emend finds rows that are the same record, and learns from your answers. Nothing is linked until you say so.'
        }
      >
        <Button look="primary" hotkey="enter" {...search}>
          Find duplicates
        </Button>
      </Empty>
    );
  }
  const more = (total: number) =>
    total > limit &&
    limit < MAX_SHOWN && (
      <Button
        small
        look="quiet"
        className="self-center"
        onClick={() => setLimit(Math.min(4 * limit, MAX_SHOWN))}
      >
        Show more
      </Button>
    );
  return (
    <Page
      title="Duplicates"
      text={`Each answer teaches the finder, and about 30 are enough. ${counted(answerCount, 'answer')} so far.`}
      actions={<Button {...search}>{run?.isActive && <Spinner />}Look again</Button>}
    >
      {run?.error && <Notice tone="bad">{run.error}</Notice>}
      {question ? (
        <PairQuestion rows={question} isStale={result.isPlaceholderData} />
      ) : (
        <Placeholder>
          {run?.isActive ? 'Choosing the next pair…' : 'The finder has no pair to ask about.'}
        </Placeholder>
      )}
      {matchCount > 0 && (
        <Section
          title="Likely duplicates"
          text="The least sure come first."
          actions={
            <Button disabled={link.isPending || run?.isActive} onClick={() => link.write({ foundAt })}>
              Link {counted(matchCount, 'pair')}
            </Button>
          }
        >
          <RowGroups
            parting="Different"
            groups={matches.map(({ rows, probability, reason }) => ({
              rows,
              aside: (
                <span title={reason ?? undefined}>
                  <Confidence value={probability} />
                </span>
              ),
            }))}
          />
          {more(matchCount)}
        </Section>
      )}
      {groupCount > 0 && (
        <Section
          title="Linked rows"
          text={`${counted(groupCount, 'group')}. A blank is filled from a confirmed twin, and a repair reaches the twins. Unlinking takes that back.`}
          actions={
            <a download href={`/internal/download/${tableId}?merged`} className={buttonClass()}>
              <Download />
              Download merged
            </a>
          }
        >
          <RowGroups parting="Unlink" groups={groups.map((rows) => ({ rows }))} />
          {more(groupCount)}
        </Section>
      )}
    </Page>
  );
}
