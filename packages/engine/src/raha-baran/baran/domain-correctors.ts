import { type Column, textsOf } from '@emend/table';
import { counted, quote } from '@emend/text';
import type { ColumnProfile } from '../../profile/column-profile';
import { byValue } from './by-value';
import type { Corrector, Suggestion } from './corrector';
import { lookalikesAmong } from './lookalikes';
import type { TrustedCells } from './trusted-cells';

const COMMONEST = 3;
const SEARCHED_VALUES = 500;

/**
 * Baran's domain-based model (Mahdavi and Abedjan, PVLDB 13(11), 2020): the column's own trusted values.
 * Departure: Baran offers every one of them for every cell. Here one corrector offers the commonest, and a second
 * those that are spelt most like the cell.
 */
export function domainCorrectors(column: Column, trusted: TrustedCells, profile: ColumnProfile): Corrector[] {
  const [values, codes] = [textsOf(column), column.codes];
  const { counts, total } = trusted.tally.count(profile.rows);
  const repeated = trusted.tally.top(SEARCHED_VALUES).filter((code) => counts[code] > 1);
  const domain = repeated.map(
    (code): Suggestion => ({
      value: trusted.textOf(code),
      count: counts[code],
      score: counts[code] / total,
    }),
  );
  const commonest = domain.slice(0, COMMONEST);
  const search = lookalikesAmong(domain.map(({ value }) => value));
  const lookalikesOf = byValue(profile.counts, (code) =>
    search(values.at(code)).map(({ index, score }) => ({ ...domain[index], score })),
  );
  const account = (reason: string, pattern: string) => ({ reason, pattern, broadPattern: pattern });
  return [
    {
      kind: 'domain',
      prior: 0.3,
      suggest: () => commonest,
      explain: (_, { value, count }) =>
        account(
          `${counted(count, 'row')} in this column say ${quote(value)}`,
          'Use a common value of this column',
        ),
    },
    {
      kind: 'domain',
      prior: 0.5,
      suggest: (row) => lookalikesOf(codes[row]),
      explain: (_, { value, count }) =>
        account(
          `Spelt almost like ${quote(value)}, which ${counted(count, 'row')} say`,
          'Match a similar spelling in this column',
        ),
    },
  ];
}
