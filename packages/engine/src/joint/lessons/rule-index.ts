import { isPlainlyTidy, literalPattern, PROSE } from '@emend/text';
import type { Value } from '../values/value';
import type { TriedRule } from './rule-trial';

const MAX_NEEDED = 16;
const MARKS = /^[\0-/:-@[-`{-\x7f]*$/;

/** Some rules, of which most can be ruled out for most texts by one search. */
class Shelf {
  private readonly general: readonly TriedRule[];
  private readonly needed: RegExp | undefined;

  constructor(private readonly rules: readonly TriedRule[]) {
    // Nearly every text has marks, so to need them says little.
    const needOf = ({ stored: { rule } }: TriedRule) =>
      rule.needs === undefined || MARKS.test(rule.needs)
        ? ''
        : literalPattern(rule.needs.slice(0, MAX_NEEDED));
    const needs = new Set(rules.map(needOf).filter((need) => need !== ''));
    this.needed = needs.size > 0 ? new RegExp([...needs].join('|')) : undefined;
    this.general = rules.filter((rule) => needOf(rule) === '');
  }

  rulesFor(text: string): readonly TriedRule[] {
    return this.needed?.test(text) ? this.rules : this.general;
  }
}

/** Finds the few of a column's rules that may change a value. */
export class RuleIndex {
  /** By the place of a common form. */
  private readonly shelves: (Shelf | undefined)[] = [];

  constructor(private readonly rules: readonly TriedRule[]) {}

  /** In their order. */
  rulesFor({ text, look, slot }: Value): readonly TriedRule[] {
    const { rules, shelves } = this;
    // Rules remember the values that have slots, and tidying a value may give it what a rule needs.
    if (slot >= 0 || look.place < 0 || !isPlainlyTidy(text)) return rules;
    const shelf =
      shelves[look.place] ??
      new Shelf(
        look.shape === PROSE ? rules : rules.filter(({ stored: { rule } }) => rule.suits?.(text) ?? true),
      );
    shelves[look.place] = shelf;
    return shelf.rulesFor(text);
  }
}
