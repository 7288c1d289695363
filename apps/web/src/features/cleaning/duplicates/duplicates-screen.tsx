'use client';

import { counted } from '@emend/text/words';
import { Copy } from 'lucide-react';
import { useState } from 'react';
import type { WithDownload } from '@/features/tables/table/download-button-props';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import { Button } from '@/ui/button';
import { Confidence } from '@/ui/cell/confidence';
import { Page, Placeholder, Section } from '@/ui/page';
import { AnswerButton, Question } from '@/ui/question';
import { Empty, Loading, Notice, Pending, Spinner } from '@/ui/states';
import { useChange } from '@/ui/use-change';
import { CompareRowsDialog } from './compare-rows';
import { PairQuestion, type ShownRows } from './pair-question';
import { RowGroups } from './row-groups';
import { useDuplicates } from './use-duplicates';

const PAGE_SIZE = 25;
const MAX_SHOWN = 1000;

export function DuplicatesScreen({ DownloadButton }: WithDownload) {
  const { id: tableId } = useTableState();
  const [limit, setLimit] = useState(PAGE_SIZE);
  const [isComparing, setIsComparing] = useState(false);
  const { result, held, hold } = useDuplicates(limit);
  const find = useChange('findDuplicates');
  const link = useWrite('linkMatches');
  if (!result.data) return <Pending of={result} />;
  const { run, foundAt, question, answer, answerCount, matches, matchCount, groups, groupCount } =
    result.data;
  const search = { disabled: find.isPending || run?.isActive, onClick: () => find.mutate({ tableId }) };
  const byHand = (
    <>
      <Button onClick={() => setIsComparing(true)}>Link two rows…</Button>
      {isComparing && <CompareRowsDialog onChosen={hold} onClose={() => setIsComparing(false)} />}
    </>
  );
  // What the person does below may answer the pair above.
  function moveOn(saved: unknown) {
    if (saved) hold(undefined);
    return saved;
  }
  const idOf = (lists: readonly ShownRows[]) => lists.map((rows) => rows.map(({ row }) => row)).join(' ');

  const isEmpty = foundAt === null && !question && groupCount === 0;
  if (isEmpty && run?.isActive) return <Loading text={`${run.stage ?? 'Waiting for a worker'}…`} />;
  if (isEmpty) {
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
        {byHand}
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
      actions={
        <>
          {byHand}
          <Button {...search}>
            {run?.isActive && <Spinner />}
            {foundAt === null ? 'Find duplicates' : 'Look again'}
          </Button>
        </>
      }
    >
      {run?.error && <Notice tone="bad">{run.error}</Notice>}
      {question ? (
        <PairQuestion rows={question} answer={answer} held={held} onNext={() => hold(undefined)} />
      ) : (
        <Placeholder>
          {run?.isActive ? 'Choosing the next pair…' : 'The finder has no pair to ask about.'}
        </Placeholder>
      )}
      {foundAt !== null && matchCount > 0 && (
        <Question id={`${foundAt}/${matchCount}/${idOf(matches.map(({ rows }) => rows))}`}>
          {' '}
          <Section
            title="Likely duplicates"
            text="The least sure come first."
            actions={
              <AnswerButton disabled={run?.isActive} onAnswer={() => link.write({ foundAt }).then(moveOn)}>
                Link {counted(matchCount, 'pair')}
              </AnswerButton>
            }
          >
            <RowGroups
              parting="Different"
              seen={null}
              onParted={moveOn}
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
        </Question>
      )}
      {groupCount > 0 && (
        <Section
          title="Linked rows"
          text={`${counted(groupCount, 'group')}. A blank is filled from a confirmed twin, and a repair reaches the twins. Unlinking takes that back.`}
          actions={<DownloadButton label="Download merged" isMerged />}
        >
          <Question id={idOf(groups)}>
            <RowGroups
              parting="Unlink"
              seen="same"
              onParted={moveOn}
              groups={groups.map((rows) => ({ rows }))}
            />
          </Question>
          {more(groupCount)}
        </Section>
      )}
    </Page>
  );
}
