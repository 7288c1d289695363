import type { FindingList, Proposal } from '@emend/table';

/** One look must not accept tidyings and changes of meaning together. */
export function partTidyings(proposals: FindingList<Proposal>): FindingList<Proposal> {
  const changing = new Set(
    proposals.countKinds().flatMap(({ kind }) => (kind.isTidying ? [] : kind.pattern)),
  );
  return proposals.withKinds((kind) =>
    kind.isTidying && changing.has(kind.pattern)
      ? { ...kind, pattern: `${kind.pattern}, keeping the meaning` }
      : kind,
  );
}
