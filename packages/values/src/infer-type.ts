import { isNull } from '@emend/text';
import type { Sample } from './sample';
import type { TypeName } from './settings';
import { TYPES } from './types';
import type { Notation } from './value-type';

const MIN_COVERAGE = 0.8;
/** A later type must read this much more of the column to displace an earlier, more particular one. */
const MIN_LEAD = 0.02;

/** The share of the sampled rows that can be read. A null that cannot is not held against the type. */
export function coverageOf(notation: Notation, { values }: Sample): number {
  let [read, filled] = [0, 0];
  for (const { text, count } of values) {
    const isRead = notation.read(text) !== undefined;
    if (isRead) read += count;
    if (isRead || !isNull(text)) filled += count;
  }
  return filled === 0 ? 0 : read / filled;
}

/** The type that reads most of a column, or text if none reads enough. */
export async function inferType(sample: Sample): Promise<TypeName> {
  let best: TypeName = 'text';
  let needed = MIN_COVERAGE;
  for (const [name, type] of TYPES) {
    if (needed > 1) break;
    if (!type.suits(sample)) continue;
    const coverage = coverageOf((await type.open(sample))([]), sample);
    if (coverage >= needed) [best, needed] = [name, coverage + MIN_LEAD];
  }
  return best;
}
