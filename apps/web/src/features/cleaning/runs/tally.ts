/** What a run made of the cells that it flagged. Only the first are claimed to be errors. */
export const TALLIES = [
  { key: 'sure', title: 'Sure', meaning: 'Repairs that Emend is sure of' },
  { key: 'suggested', title: 'Suggested', meaning: 'Repairs that need a person’s look' },
  { key: 'doubted', title: 'Doubted', meaning: 'Cells that may be wrong, with no repair to offer' },
] as const;

type Counts = Record<'flagCount' | 'proposalCount' | 'sureCount', number | null>;

/** Null where the run does not say. One that did not count its sure repairs has them among the suggested. */
export function tallyRun(run: Counts | null) {
  const { flagCount = null, proposalCount = null, sureCount = null } = run ?? {};
  return {
    sure: sureCount,
    suggested: proposalCount === null ? null : proposalCount - (sureCount ?? 0),
    doubted: flagCount === null ? null : Math.max(0, flagCount - (proposalCount ?? 0)),
  };
}
