'use client';
import { LABEL_GOAL } from '@emend/core/methods';
import { counted } from '@emend/text/words';
import { CircleCheck, Tag } from 'lucide-react';
import { useState } from 'react';
import { viewToParams } from '@/features/tables/explore/view-params';
import type { WithDownload } from '@/features/tables/table/download-button-props';
import { useTableState } from '@/features/tables/table/table-context';
import { LinkButton } from '@/ui/button';
import { call } from '@/ui/call';
import { Empty, Loading, Pending } from '@/ui/states';
import { useAction } from '@/ui/use-action';
import { useKey } from '@/ui/use-key';
import { type Accepting, AcceptTidyingsButton, AcceptTidyingsDialog } from './accept-tidyings';
import { PatternList } from './pattern-list';
import { PatternReview } from './pattern-review';
import { useReviewQueue } from './use-review-queue';
import { useUnticked } from './use-unticked';

const FLAGGED = viewToParams({ facets: [{ kind: 'state', values: ['flagged'] }], search: '' });

function NothingToReview({ DownloadButton }: WithDownload) {
  const { href, counts, labelCount, rowCount, run } = useTableState();
  if (run.isActive) return <Loading text="Looking for repairs…" />;
  if (labelCount === 0 && counts.repaired === 0) {
    return (
      <Empty
        icon={<Tag />}
        title="Nothing to review yet"
        text="Emend has no repair to offer from the table alone. Label a few rows, and it will learn what is wrong."
      >
        <LinkButton look="primary" href={`${href}/label`}>
          Start labelling
        </LinkButton>
      </Empty>
    );
  }
  const needsLabels = labelCount < Math.min(LABEL_GOAL, rowCount);
  const advice = needsLabels ? ' Labelling rows usually finds more.' : '';
  const flagged =
    counts.flagged > 0
      ? ` ${counted(counts.flagged, 'cell')} may still be wrong, with no repair to offer.`
      : '';
  return (
    <Empty
      icon={<CircleCheck className="text-good" />}
      title="All reviewed"
      text={`${counted(counts.repaired, 'cell')} repaired.${flagged}${advice}`}
    >
      <LinkButton look={needsLabels ? 'primary' : 'plain'} href={`${href}/label`}>
        {labelCount > 0 ? 'Label more rows' : 'Start labelling'}
      </LinkButton>
      {flagged && <LinkButton href={`${href}?${FLAGGED}`}>See flagged cells</LinkButton>}
      <DownloadButton label="Download the cleaned file" look={needsLabels ? 'plain' : 'primary'} />
    </Empty>
  );
}

export function ReviewScreen({ DownloadButton }: WithDownload) {
  const { list, patterns, held, visit, latest, hold, step, finish } = useReviewQueue();
  const [accepting, setAccepting] = useState<Accepting>();
  const { id: tableId } = useTableState();
  const except = useUnticked().drafts.map(({ columnId, rows }) => ({ columnId, rows }));
  const recount = useAction({
    mutationFn: () => call('listPatterns', { tableId, except }),
    onSuccess: (listing) => setAccepting({ ...listing, except }),
  });
  useKey('j', () => step(1));
  useKey('k', () => step(-1));

  if (accepting && !held) setAccepting(undefined);
  if (!list.data || (!held && list.isPlaceholderData)) return <Pending of={list} />;
  if (!held) return <NothingToReview {...{ DownloadButton }} />;
  return (
    <>
      <PatternList
        patterns={patterns}
        selected={held}
        onSelect={hold}
        acceptAll={
          <AcceptTidyingsButton
            listing={list.data}
            onClick={() => (except.length > 0 ? recount.mutate() : setAccepting(list.data))}
          />
        }
      />
      <PatternReview
        key={visit}
        pattern={held}
        latest={latest}
        onNext={() => step(1)}
        onRefresh={() => step(0)}
        onDone={finish}
      />
      {accepting && <AcceptTidyingsDialog listing={accepting} onClose={() => setAccepting(undefined)} />}
    </>
  );
}
