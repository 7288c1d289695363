import { isBlank } from '@emend/table';
import { quote } from '@emend/text';
import { memoWeakly } from '@emend/values';
import { computeCells, type Failed } from '../cells';
import type { StepOf } from '../schema';
import { cellsOf } from '../sheet';
import { StepError } from '../step-error';
import type { StepKind } from '../step-kind';
import { quoteAll } from '../words';

const keyOf = (values: readonly string[]) => (values.length === 1 ? values[0] : JSON.stringify(values));

const answersOf = memoWeakly(({ keys, into, rows, table }: StepOf<'lookUp'>) => {
  const answers = new Map<string, readonly string[] | Failed>();
  const disputed = { reason: `${quote(table)} has different answers for this.` };
  for (const row of rows) {
    if (row.length !== keys.length + into.length)
      throw new StepError('Each row to look up in needs a value for each key, and for each new column.');
    const [key, answer] = [keyOf(row.slice(0, keys.length)), row.slice(keys.length)];
    const known = answers.get(key) ?? answer;
    answers.set(key, 'reason' in known || known.some((value, at) => value !== answer[at]) ? disputed : known);
  }
  return answers;
});

/** Keys must match exactly. A row whose keys are all blank has nothing to look up. */
export const lookUp: StepKind<'lookUp'> = {
  describe: ({ keys, into, table }) => `Look up ${quoteAll(into)} in ${quote(table)} by ${quoteAll(keys)}`,
  mapColumns: ({ keys }, rename) => ({ keys: keys.map(rename) }),
  change: ({ keys, into }) => ({ adds: into, after: keys }),
  apply(step, sheet, plan) {
    const answers = answersOf(step);
    const missing = { reason: `${quote(step.table)} has no row for this.` };
    return computeCells(plan, {
      inputs: cellsOf(sheet, step.keys),
      width: step.into.length,
      compute: (values) => (values.every(isBlank) ? '' : (answers.get(keyOf(values)) ?? missing)),
    });
  },
};
