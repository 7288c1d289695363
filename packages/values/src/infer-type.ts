import type { Sample } from './sample';
import type { TypeName } from './settings';
import { openSurveys } from './survey';
import { TYPES } from './types';

const MIN_COVERAGE = 0.8;
/** A later type must read this much more of the column to displace an earlier, more particular one. */
const MIN_LEAD = 0.02;

/** The type that reads most of a column, or text if none reads enough. */
export async function inferType(sample: Sample): Promise<TypeName> {
  let best: TypeName = 'text';
  let needed = 0;
  for (const [name, type] of TYPES) {
    if (needed > 1) break;
    if (!type.suits(sample)) continue;
    const { coverage } = (await openSurveys(type, sample))([]);
    if (coverage >= Math.max(needed, type.minCoverage ?? MIN_COVERAGE))
      [best, needed] = [name, coverage + MIN_LEAD];
  }
  return best;
}
