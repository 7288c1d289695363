import { forEachBit } from '@emend/table/bit-set';
import { hasRivals } from './claims/families';
import type { Lessons } from './lessons/lessons';

/** A row that stands for all the cells with one doubtful value. */
export interface Lead {
  readonly row: number;
  /** How many of them its label can be expected to put right. */
  readonly stake: number;
}

const MAX_FAMILIES = 1000;
/** However unlikely an alias is before any label, the labels may show that the column is full of them. */
const MIN_CHANCE = 0.1;

/** From the whole column, since a sample of its rows may miss even a large group of variants. */
export function findLeads({ kept, claims }: Lessons): Lead[] {
  const { lexicon, families } = kept;
  const { nulls, counts } = lexicon.profile;
  const codes = families.all
    .slice(0, MAX_FAMILIES)
    .flatMap((family) => (hasRivals(family) ? family.codes : []));
  forEachBit(nulls, (code) => codes.push(code));
  return codes.flatMap((code) => {
    if (counts[code] < 2) return [];
    const row = lexicon.firstRowOf(code);
    const open = claims.about(row, lexicon.at(code), undefined).filter(({ kind }) => kind !== 'spaces');
    const chance = Math.max(MIN_CHANCE, ...open.map(({ chance }) => Math.min(chance, 1 - chance)));
    return open.length > 0 ? { row, stake: chance * counts[code] } : [];
  });
}
