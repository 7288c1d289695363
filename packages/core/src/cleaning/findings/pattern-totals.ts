import { type FindingList, type Proposal, SURE } from '@emend/table';

export interface PatternTotal {
  readonly pattern: string;
  readonly isTidying: boolean;
  cellCount: number;
  sureCount: number;
  /** The sum of the confidences. */
  expected: number;
}

export function countSure({ confidences }: FindingList<Proposal>): number {
  let count = 0;
  for (let place = 0; place < confidences.length; place++) if (confidences[place] >= SURE) count++;
  return count;
}

const known = new WeakMap<FindingList<Proposal>, readonly PatternTotal[]>();

/** In the order of their first rows. It is one pass over numbers, made once for a list. */
export function patternTotals(proposals: FindingList<Proposal>): readonly PatternTotal[] {
  const kept = known.get(proposals);
  if (kept) return kept;
  const { kinds, kindCodes, confidences } = proposals.fields;
  const byPattern = new Map<string, PatternTotal>();
  const byKind = new Array<PatternTotal | undefined>(kinds.length);
  const totalOf = (code: number) => {
    const { pattern, isTidying = false } = kinds[code];
    const total = byPattern.get(pattern) ?? { pattern, isTidying, cellCount: 0, sureCount: 0, expected: 0 };
    byPattern.set(pattern, total);
    byKind[code] = total;
    return total;
  };
  for (let place = 0; place < kindCodes.length; place++) {
    const total = byKind[kindCodes[place]] ?? totalOf(kindCodes[place]);
    total.cellCount++;
    total.expected += confidences[place];
    if (confidences[place] >= SURE) total.sureCount++;
  }
  const totals = [...byPattern.values()];
  known.set(proposals, totals);
  return totals;
}
