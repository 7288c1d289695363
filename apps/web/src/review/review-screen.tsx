'use client';

import { count } from '@emend/core/plain-words';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CircleCheck, Download, Tag } from 'lucide-react';
import { useState } from 'react';
import { query } from '@/client/call';
import { useKey } from '@/client/use-key';
import { buttonClass, LinkButton } from '@/controls/button';
import { Empty, Loading, Pending } from '@/controls/states';
import { useTableState } from '@/table/table-context';
import { keyOf, PatternList } from './pattern-list';
import { PatternReview } from './pattern-review';

function NothingToReview() {
  const { id, href, counts, labelCount, run } = useTableState();
  if (run.isActive) return <Loading text="Looking for repairs…" />;
  if (labelCount === 0 && counts.repaired === 0) {
    return (
      <Empty
        icon={<Tag />}
        title="Nothing to review yet"
        text="Label a few rows, and Emend will propose repairs for the rest."
      >
        <LinkButton look="primary" href={`${href}/label`}>
          Start labelling
        </LinkButton>
      </Empty>
    );
  }
  const flagged = counts.flagged > 0 ? ` ${count(counts.flagged, 'cell')} flagged without a repair.` : '';
  return (
    <Empty
      icon={<CircleCheck className="text-good" />}
      title="All reviewed"
      text={`${count(counts.repaired, 'cell')} repaired.${flagged}`}
    >
      <LinkButton href={`${href}/label`}>Label more rows</LinkButton>
      {flagged && <LinkButton href={`${href}?status=flagged`}>See flagged cells</LinkButton>}
      <a download href={`/internal/download/${id}`} className={buttonClass({ look: 'primary' })}>
        <Download />
        Download the cleaned file
      </a>
    </Empty>
  );
}

export function ReviewScreen() {
  const { id: tableId, stamp } = useTableState();
  const list = useQuery({ ...query('listPatterns', { tableId }, stamp), placeholderData: keepPreviousData });
  const [chosen, setChosen] = useState<string>();
  const patterns = list.data?.patterns ?? [];
  const at = Math.max(
    0,
    patterns.findIndex((pattern) => keyOf(pattern) === chosen),
  );
  const selected = patterns.at(at);
  // A new run may reorder the list, and must not swap the pattern that is being looked at.
  if (selected && keyOf(selected) !== chosen) setChosen(keyOf(selected));
  const step = (by: number) =>
    selected && setChosen(keyOf(patterns[(at + by + patterns.length) % patterns.length]));
  useKey('j', () => step(1));
  useKey('k', () => step(-1));

  if (!list.data) return <Pending of={list} />;
  const { runId, version } = list.data;
  if (!selected || !runId) return <NothingToReview />;
  return (
    <>
      <PatternList
        patterns={patterns}
        selected={selected}
        onSelect={(pattern) => setChosen(keyOf(pattern))}
      />
      <PatternReview
        key={keyOf(selected)}
        pattern={selected}
        seen={{ runId, version }}
        onNext={() => step(1)}
      />
    </>
  );
}
