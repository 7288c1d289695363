import { tidySpaces, visibleShapeOf } from '@emend/text';
import type { Case } from './cases';

export type Rewrite = (value: string) => string;

/** Stray spaces are no loss to a value that is wrong in some other way too. */
export const isDamage = ({ value, isRight, afters }: Case, output: string): boolean =>
  output !== value && !afters.includes(output) && (isRight || output !== tidySpaces(value));

export interface Trial {
  /** The shapes of the values that it would damage. */
  readonly unsafe: readonly string[];
  /** The values of all other shapes that it repairs. */
  readonly repaired: readonly Case[];
}

export function tryOn(cases: readonly Case[], rewrite: Rewrite, harms = isDamage): Trial {
  const unsafe = new Set<string>();
  const repaired: Case[] = [];
  for (const each of cases) {
    const output = rewrite(each.value);
    if (output === each.value) continue;
    if (output === each.target) repaired.push(each);
    else if (harms(each, output)) unsafe.add(visibleShapeOf(each.value));
  }
  return {
    unsafe: [...unsafe].sort(),
    repaired: repaired.filter(({ value }) => !unsafe.has(visibleShapeOf(value))),
  };
}

/** A step, and what it does to a value. */
export interface Learnt<Step> {
  readonly step: Step;
  readonly rewrite: Rewrite;
}
