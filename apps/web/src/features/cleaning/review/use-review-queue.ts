import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';

/** A pattern as one run has it. */
export type Pattern = Output<'listPatterns'>['patterns'][number] & {
  readonly runId: string | null;
  readonly listedAt: number;
};

export const keyOf = ({ columnId, isTidying, pattern }: Pattern) => `${columnId}/${isTidying}/${pattern}`;

/** A rank above that of any tidying. */
const FIRST_OTHER_RANK = 1e9;

/**
 * The patterns to review, kept calm while runs land. Each keeps the place that it first had, new ones join
 * the end of their kind, and the one on screen is held as its run had it until the reviewer leaves it.
 */
export function useReviewQueue() {
  const { id: tableId, stamp } = useTableState();
  const list = useQuery({ ...query('listPatterns', { tableId }, stamp), placeholderData: keepPreviousData });
  const [ranks] = useState(new Map<string, number>());
  /** The version at which a pattern was dealt with. An older list still has it. */
  const [doneAt, setDoneAt] = useState<ReadonlyMap<string, number>>(new Map());
  /** With nothing held, the next pattern is the first from `rank` on. */
  const [{ held, rank }, setPlace] = useState<{ held?: Pattern; rank: number }>({ rank: 0 });

  const { runId = null, version = 0, patterns: found = [] } = list.data ?? {};
  const listed = found
    .map((pattern) => ({ ...pattern, runId, listedAt: version }))
    .filter((pattern) => (doneAt.get(keyOf(pattern)) ?? 0) <= version);
  /** Cells that come back under a pattern that was dealt with are a new visit, in the same place. */
  const visitOf = (pattern: Pattern) => `${keyOf(pattern)}/${doneAt.get(keyOf(pattern))}`;
  for (const pattern of listed) {
    if (!ranks.has(keyOf(pattern)))
      ranks.set(keyOf(pattern), ranks.size + (pattern.isTidying ? 0 : FIRST_OTHER_RANK));
  }
  const rankOf = (pattern: Pattern) => ranks.get(keyOf(pattern)) ?? 0;
  const heldNow = held && listed.find((pattern) => keyOf(pattern) === keyOf(held));
  const patterns = (
    held && heldNow?.runId !== held.runId
      ? [...listed.filter((pattern) => pattern !== heldNow), held]
      : listed
  ).toSorted((a, b) => rankOf(a) - rankOf(b));

  const hold = (pattern: Pattern) => setPlace({ held: pattern, rank: rankOf(pattern) });
  if (!held && patterns.length > 0) hold(patterns.find((pattern) => rankOf(pattern) >= rank) ?? patterns[0]);

  return {
    list,
    patterns,
    held,
    hold,
    visit: held && visitOf(held),
    latest: held?.runId === runId ? undefined : { cellCount: heldNow?.cellCount ?? 0, version },
    /** A step of 0 takes up the same pattern afresh, or the next if it has gone. */
    step(by: number) {
      const next = patterns.at(
        (patterns.findIndex((pattern) => rankOf(pattern) === rank) + by) % patterns.length,
      );
      if (next) setPlace({ rank: rankOf(next) });
    },
    finish(at: number) {
      if (!held) return;
      setDoneAt((before) => new Map(before).set(keyOf(held), at));
      // The reviewer may have moved on while the decision was being saved.
      setPlace((place) => (place.rank === rank ? { rank: rank + 1 } : place));
    },
  };
}
