import type { Flag, Proposal } from '../findings';

/** What a finding has in common with many others: its factors and, for a proposal, its pattern and what goes with that. */
export type Kind<Item extends Flag> = Omit<Item, 'row' | 'confidence' | 'reason' | 'after'>;

type AnyKind = Kind<Flag> & Partial<Kind<Proposal>>;

const NO_KIND: AnyKind = { factors: [] };

const isAlike = (a: AnyKind, b: AnyKind) =>
  a.pattern === b.pattern &&
  a.factors === b.factors &&
  a.isTidying === b.isTidying &&
  a.groupColumns === b.groupColumns &&
  a.twinRow === b.twinRow;

/** Numbers distinct kinds in order of appearance. Equal lists of factors become one array. */
export class KindTable<Item extends Flag> {
  readonly kinds: Kind<Item>[] = [];
  /** By pattern, and then by the rest. */
  private readonly codes = new Map<string | undefined, Map<number | string, number>>();
  private readonly lists: (readonly unknown[] | undefined)[] = [undefined];
  /** By a list, and by its JSON, which is slow to write. */
  private readonly listCodes = new Map<unknown, number>([[undefined, 0]]);
  private last?: AnyKind;
  private lastCode = 0;

  constructor(private readonly areProposals: boolean) {}

  codeOf(kind: AnyKind): number {
    if (this.last && isAlike(kind, this.last)) return this.lastCode;
    const { pattern, isTidying = false, groupColumns, twinRow } = this.areProposals ? kind : NO_KIND;
    const [factors, group] = [this.listCode(kind.factors), this.listCode(groupColumns)];
    const number = (factors * 2 ** 26 + group) * 2 + Number(isTidying);
    const key = twinRow === undefined ? number : `${number} ${twinRow}`;
    const ofPattern = this.codes.get(pattern) ?? new Map();
    if (!ofPattern.has(key)) {
      this.codes.set(pattern, ofPattern.set(key, this.kinds.length));
      const ofProposal = { pattern, isTidying, groupColumns: this.lists[group], twinRow };
      this.kinds.push({ factors: this.lists[factors], ...(this.areProposals && ofProposal) } as never);
    }
    // A copy, as the caller may use one object for them all.
    this.last = {
      pattern: kind.pattern,
      factors: kind.factors,
      isTidying: kind.isTidying,
      groupColumns: kind.groupColumns,
      twinRow: kind.twinRow,
    };
    this.lastCode = ofPattern.get(key);
    return this.lastCode;
  }

  private listCode(list: readonly unknown[] | undefined): number {
    let code = this.listCodes.get(list);
    if (code === undefined) {
      const json = JSON.stringify(list);
      code = this.listCodes.get(json) ?? this.lists.push(list) - 1;
      this.listCodes.set(json, code).set(list, code);
    }
    return code;
  }
}
