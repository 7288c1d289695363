import type { Flag, Proposal } from '../findings';
import { emptyArrays, joinFields } from './fields';
import { FindingList, type SentList } from './finding-list';
import { KindTable } from './kinds';
import { type TextBlock, TextBlockWriter } from './text-blocks';

export interface FindingLists {
  readonly flags: FindingList<Flag>;
  readonly proposals: FindingList<Proposal>;
}

/** The lists of a stretch of a column, as a thread sends them. */
export interface SentFindings {
  readonly flags: SentList<Flag>;
  readonly proposals: SentList<Proposal>;
}

class ListBuilder<Item extends Flag> {
  private arrays: ReturnType<typeof emptyArrays>;
  private length = 0;
  private readonly kinds: KindTable<Item>;

  constructor(private readonly areProposals: boolean) {
    this.arrays = emptyArrays(4, areProposals);
    this.kinds = new KindTable(areProposals);
  }

  add(row: number, finding: Omit<Flag, 'row'>, reasonCode: number, afterCode = 0): void {
    if (this.length === this.arrays.rows.length) this.grow();
    const { arrays } = this;
    const place = this.length++;
    arrays.rows[place] = row;
    arrays.confidences[place] = finding.confidence;
    arrays.kindCodes[place] = this.kinds.codeOf(finding);
    arrays.reasonCodes[place] = reasonCode;
    if (this.areProposals) arrays.afterCodes[place] = afterCode;
  }

  private grow(): void {
    const grown = emptyArrays(4 * this.length, this.areProposals);
    for (const [name, array] of Object.entries(this.arrays)) grown[name as keyof typeof grown].set(array);
    this.arrays = grown;
  }

  build(reasons: TextBlock[], afters: TextBlock[]): FindingList<Item> {
    const rows = this.arrays.rows.subarray(0, this.length);
    return new FindingList(joinFields([{ ...this.arrays, rows, kinds: this.kinds.kinds, reasons, afters }]));
  }
}

/** Gathers a column's findings, in any order. A flag and a proposal that give the same reason share it. */
export class FindingsBuilder {
  private readonly flags = new ListBuilder<Flag>(false);
  private readonly proposals = new ListBuilder<Proposal>(true);
  private readonly reasons = new TextBlockWriter();
  private readonly afters = new TextBlockWriter();

  flag(row: number, flag: Omit<Flag, 'row'>): void {
    this.flags.add(row, flag, this.reasons.codeOf(flag.reason));
  }

  propose(row: number, proposal: Omit<Proposal, 'row'>): void {
    this.proposals.add(
      row,
      proposal,
      this.reasons.codeOf(proposal.reason),
      this.afters.codeOf(proposal.after),
    );
  }

  build(): FindingLists {
    const reasons = this.reasons.blocks();
    return {
      flags: this.flags.build(reasons, []),
      proposals: this.proposals.build(reasons, this.afters.blocks()),
    };
  }
}

/** For findings that are objects already. */
export function listFindings(found: {
  flags?: Iterable<Flag>;
  proposals?: Iterable<Proposal>;
}): FindingLists {
  const builder = new FindingsBuilder();
  for (const flag of found.flags ?? []) builder.flag(flag.row, flag);
  for (const proposal of found.proposals ?? []) builder.propose(proposal.row, proposal);
  return builder.build();
}

/** The lists of a column's stretches, as one of each. */
export const joinFindings = (parts: readonly SentFindings[]): FindingLists => ({
  flags: FindingList.join(parts.map(({ flags }) => flags)),
  proposals: FindingList.join(parts.map(({ proposals }) => proposals)),
});
