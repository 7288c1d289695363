import type { Factor } from '@emend/table';

/** One of the dataset's rules, checked on the table as it is given. */
export interface CheckedRule {
  /** Its name is the rule in plain words. */
  readonly factor: Factor;
  /** For each column, the rows whose cell breaks it, ascending. */
  readonly broken: readonly (readonly number[])[];
}
