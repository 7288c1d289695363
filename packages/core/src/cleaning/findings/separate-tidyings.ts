import type { Proposal } from '@emend/table';

/**
 * A pattern is known by its name within its column, and one look decides it. So where a program has given one name to
 * tidyings and to other changes, the tidyings get a name of their own.
 */
export function separateTidyings(proposals: readonly Proposal[]): readonly Proposal[] {
  const taken = new Set<string>();
  for (const { pattern, isTidying } of proposals) if (!isTidying) taken.add(pattern);
  return proposals.map((proposal) => {
    let { pattern } = proposal;
    while (proposal.isTidying && taken.has(pattern)) pattern += ' (same meaning)';
    return pattern === proposal.pattern ? proposal : { ...proposal, pattern };
  });
}
