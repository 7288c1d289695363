import type { Kind, Proposal } from '@emend/table';

/**
 * A pattern is known by its name within its column, and one look decides it. So where a program has given one name to
 * tidyings and to other changes among `all`, this gives a tidying a name of its own.
 */
export function separateTidyings(all: readonly Kind<Proposal>[]) {
  const taken = new Set<string>();
  for (const { pattern, isTidying } of all) if (!isTidying) taken.add(pattern);
  return <Item extends Kind<Proposal>>(item: Item): Item => {
    let { pattern } = item;
    while (item.isTidying && taken.has(pattern)) pattern += ' (same meaning)';
    return pattern === item.pattern ? item : { ...item, pattern };
  };
}
