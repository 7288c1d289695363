import type { Column, ColumnFindings } from '@emend/table';
import { TYPE_NAMES } from '@emend/values/settings';
import type { RepairStep } from '../schema';
import { type Change, casesOf, changesNumber, type OpenChange } from './cases';
import { learnRule } from './learn-rule';
import { learnStyle } from './learn-style';
import type { Learnt } from './trial';

const MAX_RULES = 5;

export interface Decided {
  readonly title: string;
  /** As it was before the changes. */
  readonly column: Column;
  readonly accepted: readonly Change[];
  /** Proposals that nobody has decided. Every cell that is in neither list counts as right. */
  readonly open?: readonly OpenChange[];
  readonly format?: ColumnFindings['format'];
}

/**
 * The steps that make a column's accepted repairs again in another file, as far as those follow from a value alone: a
 * house style, string rules, and a list of the values that neither reaches. They change no value that is right here.
 */
export async function learnSteps({
  title,
  column,
  accepted,
  open = [],
  format,
}: Decided): Promise<RepairStep[]> {
  if (accepted.length === 0) return [];
  const first = casesOf(column, accepted, open);
  const type = TYPE_NAMES.find((name) => name === format?.type && name !== 'text');
  const house =
    type && format?.example ? await learnStyle(title, first, { type, style: format.example }) : undefined;

  // The style has first call on a repair. But it runs last, so as not to report a value that a rule goes on to mend.
  let cases = first.map((each) =>
    each.target !== undefined && house?.rewrite(each.value) === each.target
      ? { ...each, target: undefined }
      : each,
  );
  const steps: RepairStep[] = [];
  function add(learnt: Learnt<RepairStep> | undefined): boolean {
    if (!learnt) return false;
    steps.push(learnt.step);
    cases = cases.map((each) => {
      const value = learnt.rewrite(each.value);
      if (value === each.value) return each;
      return each.afters.includes(value) ? { value, isRight: true, afters: [] } : { ...each, value };
    });
    return true;
  }
  add(await learnStyle(title, cases, { type: 'text', style: '' }));
  for (let count = 0; count < MAX_RULES && add(learnRule(title, cases)); ) count++;
  add(house);

  const pairs = first
    .flatMap(({ value, target, isTidying }, at): [string, string][] =>
      target === undefined || cases[at].value === target || (!isTidying && changesNumber(value, target))
        ? []
        : [[value, target]],
    )
    .sort(([a], [b]) => (a < b ? -1 : 1));
  // It goes first, since it knows values as they come. What it writes is right, so the other steps leave that alone.
  return pairs.length > 0 ? [{ kind: 'map', column: title, pairs }, ...steps] : steps;
}
