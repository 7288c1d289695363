/** Two rows, counted from 0. The finder gives the lower first, and takes them in either order. */
export type RowPair = readonly [number, number];

export interface PairAnswer {
  readonly rows: RowPair;
  readonly verdict: 'same' | 'different' | 'unsure';
}

export const inOrder = (a: number, b: number): RowPair => (a < b ? [a, b] : [b, a]);

export const pairKey = ([a, b]: RowPair): string => inOrder(a, b).join();

/** Disjoint groups of rows, some of which must never be joined. */
export class Groups {
  private readonly parents: Uint32Array;
  /** For a group's root, the roots of the groups that it is kept apart from. */
  private readonly rivals = new Map<number, Set<number>>();

  constructor(count: number) {
    this.parents = new Uint32Array(count);
    for (let member = 0; member < count; member++) this.parents[member] = member;
  }

  rootOf(member: number): number {
    const { parents } = this;
    let at = member;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  areTogether(a: number, b: number): boolean {
    return this.rootOf(a) === this.rootOf(b);
  }

  areApart(a: number, b: number): boolean {
    return this.rivals.get(this.rootOf(a))?.has(this.rootOf(b)) ?? false;
  }

  /** False, and nothing changes, if they are kept apart. */
  join(a: number, b: number): boolean {
    if (this.areApart(a, b)) return false;
    const kept = Math.min(this.rootOf(a), this.rootOf(b));
    const absorbed = Math.max(this.rootOf(a), this.rootOf(b));
    if (kept === absorbed) return true;
    this.parents[absorbed] = kept;
    for (const rival of this.rivals.get(absorbed) ?? []) {
      this.rivals.get(rival)?.delete(absorbed);
      this.keepApart(kept, rival);
    }
    this.rivals.delete(absorbed);
    return true;
  }

  /** False, and nothing changes, if they are together. */
  keepApart(a: number, b: number): boolean {
    const [first, second] = [this.rootOf(a), this.rootOf(b)];
    if (first === second) return false;
    this.rivals.set(first, (this.rivals.get(first) ?? new Set<number>()).add(second));
    this.rivals.set(second, (this.rivals.get(second) ?? new Set<number>()).add(first));
    return true;
  }
}

/** What the answers imply. They cannot all stand if they contradict one another, so the later ones win. */
export function settle(answers: readonly PairAnswer[], rowCount: number) {
  const groups = new Groups(rowCount);
  const standing: PairAnswer[] = [];
  const overruled: number[] = [];
  for (let index = answers.length - 1; index >= 0; index--) {
    const { rows, verdict } = answers[index];
    if (verdict === 'unsure') continue;
    if (verdict === 'same' ? groups.join(...rows) : groups.keepApart(...rows)) standing.push(answers[index]);
    else overruled.push(index);
  }
  return { groups, standing, overruled: overruled.reverse() };
}
