import type { Proposal } from '@emend/table';

export const reworded = (proposal: Proposal, pattern?: string) =>
  pattern ? { ...proposal, pattern } : proposal;

/** One look must not accept tidyings and changes of meaning together. */
export function partTidyings(proposals: readonly Proposal[]): Proposal[] {
  const changing = new Set(proposals.filter((each) => !each.isTidying).map(({ pattern }) => pattern));
  const apart = new Map([...changing].map((pattern) => [pattern, `${pattern}, keeping the meaning`]));
  return proposals.map((each) => (each.isTidying ? reworded(each, apart.get(each.pattern)) : each));
}
