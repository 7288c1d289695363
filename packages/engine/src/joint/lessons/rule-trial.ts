import type { Value } from '../values/value';
import type { Example } from './example';
import { doubtOf, findGuards, type Guard, type Ranges, rangesOf } from './guards';
import type { RuleStore, StoredRule } from './rule-store';

/** A rule, and how it fared on a column's labelled cells. */
export interface TriedRule {
  readonly stored: StoredRule;
  /** Swaps one value for an unrelated one. One filled blank must not be copied into every blank. */
  readonly isConstant: boolean;
  /** Its examples could all be typos that happen to be alike. */
  readonly couldBeTypo: boolean;
  readonly examples: readonly Example[];
  /** Its examples in other columns. */
  readonly borrowed: number;
  /** The labelled cells that it gets wrong, and those of them that its guards do not keep it from. */
  readonly misses: readonly Example[];
  readonly counterExamples: readonly Example[];
  readonly guards: readonly Guard[];
  readonly ranges: Ranges;
  /** The general rules that explain its examples at least as well. */
  rivals: readonly TriedRule[];
}

/** A rule that is worth trying in other columns, with one correction that teaches it, and how many do. */
export interface PortableRule {
  readonly key: string;
  readonly wrong: string;
  readonly right: string;
  readonly count: number;
}

/** Below this similarity, a value and its correction have nothing to do with each other. */
const UNRELATED = 1;

/** A counter-example is mild if the cell did need some other repair. */
export const isMild = (example: Example, isConstant: boolean): boolean =>
  example.verdict === 'wrong' && !isConstant;

/** The ASCII letters and digits of a text, in any case: what it says, rather than how it is written. */
export const contentOf = (text: string): string => text.replace(/[^a-z\d]/gi, '').toLowerCase();

const NUMERAL = /^[\d.,]+$/;
const isTypoInContent = ({ value, truth }: Example) =>
  truth !== undefined &&
  value.resemblanceTo(truth).typo !== undefined &&
  !NUMERAL.test(value.text) &&
  contentOf(value.text) !== contentOf(truth.text);

/** An accepted proposal tests rules, but makes none: the model would only be learning its own guesses. */
const teaches = (example: Example): example is Example & { truth: Value } =>
  example.verdict === 'wrong' && example.truth !== undefined && !example.isAccepted;

const textOf = ({ value }: Example) => value.text;

function boundsOf(examples: readonly Example[], misses: readonly Example[], isConstant: boolean) {
  const ranges = rangesOf(examples.map(textOf));
  const guards = findGuards(
    ranges,
    examples.length,
    misses.filter((miss) => !isMild(miss, isConstant)).map(textOf),
  );
  const counterExamples =
    guards.length === 0 ? misses : misses.filter((miss) => doubtOf(guards, textOf(miss)) < 1);
  return { ranges, guards, counterExamples };
}

function tryRule(
  stored: StoredRule,
  isConstant: boolean,
  labelled: readonly Example[],
  elsewhere: readonly PortableRule[],
): TriedRule {
  const examples: Example[] = [];
  const misses: Example[] = [];
  for (let at = 0; at < labelled.length; at++) {
    const example = labelled[at];
    const output = stored.outputFor(example.value);
    if (output === null) continue;
    if (output === example.truth?.text) examples.push(example);
    else if (example.truth || output === example.rejected) misses.push(example);
  }
  const { ranges, guards, counterExamples } = boundsOf(examples, misses, isConstant);
  const couldBeTypo = !stored.isExact && examples.length > 0 && examples.every(isTypoInContent);
  const borrowed = elsewhere.find(({ key }) => key === stored.rule.key)?.count ?? 0;
  return {
    stored,
    isConstant,
    couldBeTypo,
    borrowed,
    examples,
    misses,
    counterExamples,
    guards,
    ranges,
    rivals: [],
  };
}

/** The rule as it would be bounded without one label. Else a guard would be tested on the very cell that drew it. */
export function withoutLabel(rule: TriedRule, row: number): TriedRule {
  const isOther = (example: Example) => example.row !== row;
  if (rule.ranges.length === 0 || (rule.examples.every(isOther) && rule.misses.every(isOther))) return rule;
  return {
    ...rule,
    ...boundsOf(rule.examples.filter(isOther), rule.misses.filter(isOther), rule.isConstant),
  };
}

/** Whether `wider` explains all that `rule` does, with `extra` examples to spare, and errs no more. */
function covers(wider: TriedRule, rule: TriedRule, extra: number): boolean {
  if (wider === rule || wider.examples.length < rule.examples.length + extra) return false;
  if (wider.counterExamples.length > rule.counterExamples.length) return false;
  for (let at = 0; at < rule.examples.length; at++)
    if (!wider.examples.includes(rule.examples[at])) return false;
  return true;
}

/** The portable rules of a column's corrections, once for each that teaches it. */
export const portableRules = (store: RuleStore, labelled: readonly Example[]): PortableRule[] =>
  labelled.filter(teaches).flatMap(({ value: { text: wrong }, truth: { text: right } }) =>
    store
      .taughtBy(wrong, right)
      .filter(({ rule }) => rule.isPortable)
      .map(({ rule }) => ({ key: rule.key, wrong, right, count: 1 })),
  );

/** The rules that a column's corrections teach and its other labels do not refute, best supported first. */
export function tryRules(
  store: RuleStore,
  labelled: readonly Example[],
  elsewhere: readonly PortableRule[] = [],
): TriedRule[] {
  const tried = new Map<string, TriedRule>();
  for (const { value, truth } of labelled.filter(teaches)) {
    for (const stored of store.taughtBy(value.text, truth.text)) {
      if (tried.has(stored.rule.key)) continue;
      const isConstant = stored.isExact && !truth.isNull && value.resemblanceTo(truth).similarity < UNRELATED;
      tried.set(stored.rule.key, tryRule(stored, isConstant, labelled, elsewhere));
    }
  }
  for (const { key, wrong, right } of elsewhere) {
    const stored = store.taughtBy(wrong, right).find(({ rule }) => rule.key === key);
    if (stored && !tried.has(key)) tried.set(key, tryRule(stored, false, labelled, elsewhere));
  }
  const alive = [...tried.values()].filter(
    ({ examples, counterExamples }) => counterExamples.length <= 2 * examples.length,
  );
  const support = ({ examples, counterExamples }: TriedRule) => examples.length - counterExamples.length;
  const rules = alive
    .filter((rule) => rule.borrowed > 0 || !alive.some((wider) => covers(wider, rule, 2)))
    .sort((a, b) => support(b) - support(a));
  for (const rule of rules)
    rule.rivals = rules.filter(
      (rival) => rule.examples.length > 0 && !rival.stored.isExact && covers(rival, rule, 0),
    );
  return rules;
}
