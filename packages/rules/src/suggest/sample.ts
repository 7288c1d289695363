import { countCodes, sampleIndexes, seededRandom, textsOf } from '@emend/table';
import { countsAsBlank, rowsWith } from '../check/scope';
import type { RuleInput } from '../rule';
import { type Columns, excerpt, type TitledColumn } from '../source';

export interface Candidate {
  readonly rule: RuleInput;
  /** How likely it is to be meant, from 0 to 1. */
  readonly merit: number;
}

/** A column in the sampled rows, with a dictionary of its own. */
export interface SampledColumn extends TitledColumn {
  readonly id: number;
  /** Placeholders such as "N/A" that it holds. */
  readonly missingValues: string[];
  /** 1 for each row that is not blank. */
  readonly filled: Uint8Array;
  /** What is not blank, commonest first. */
  readonly tally: readonly Tallied[];
  readonly filledCount: number;
  /** Distinct values a row, in the whole table. */
  readonly variety: number;
}

export interface Tallied {
  readonly value: string;
  readonly count: number;
}

const PLACEHOLDER = /^(#?N\/A|n\/a|NULL|null|NaN|nan|-{1,3}|\?)$/;
/** Also a code for a country and a region, so it is a placeholder only where nothing else is so short. */
const DOUBTFUL_PLACEHOLDER = 'NA';

export const countOf = (tally: readonly Tallied[]): number =>
  tally.reduce((sum, { count }) => sum + count, 0);

function placeholdersAmong(values: readonly string[]): string[] {
  const hasCodes = values.some((value) => value !== DOUBTFUL_PLACEHOLDER && /^[A-Z]{2}$/.test(value));
  return values.filter((value) => PLACEHOLDER.test(value) || (value === DOUBTFUL_PLACEHOLDER && !hasCodes));
}

/** The same rows of every column. The seed is fixed, so a table always gets the same suggestions. */
export function sampleColumns(source: Columns, ids: readonly number[], size: number): SampledColumn[] {
  const rows = Uint32Array.from(sampleIndexes(source.rowCount, size, seededRandom(0, 'suggest'))).sort();
  return ids.map((id) => {
    const whole = source.column(id);
    const column = excerpt(whole, rows);
    const missingValues = placeholdersAmong(column.values);
    const isFilled = (value: string) => !countsAsBlank({ missingValues }, value);
    const counts = countCodes(column);
    const tally = column.values
      .map((value, code) => ({ value, count: counts[code] }))
      .filter(({ value }) => isFilled(value))
      .sort((a, b) => b.count - a.count);
    const filled = rowsWith(new Uint8Array(rows.length).fill(1), column, isFilled);
    const variety = textsOf(whole).length / source.rowCount;
    return { ...column, id, missingValues, filled, tally, filledCount: countOf(tally), variety };
  });
}
