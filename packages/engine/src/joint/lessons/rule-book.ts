import type { StringRule } from '@emend/text';
import type { ColumnFormat } from '@emend/values';
import { memoise } from '../../memoise';
import type { Lexicon } from '../values/lexicon';
import type { Value } from '../values/value';
import type { Example } from './example';
import { doubtOf, reachOf } from './guards';
import { RuleIndex } from './rule-index';
import { Change, RuleScope } from './rule-scope';
import { contentOf, isMild, type TriedRule, withoutLabel } from './rule-trial';

/** What the best rule for it says a value should be. */
export interface RuleOutput {
  readonly value: Value;
  readonly rule: StringRule;
  /** The corrections that it explains, in any column. */
  readonly exampleCount: number;
  /** The log of the evidence for the rule against the evidence against it, from cells like this one. */
  readonly odds: number;
  /** From 0 to 1: how far other rules that fit the same examples disagree here. */
  readonly contested: number;
  /** From 0 to 1: how far the value lies outside the range of the rule's examples. */
  readonly reach: number;
  readonly isLone: boolean;
  /** A lone rule that writes more letters and digits than it reads may only have learned one cell's content. */
  readonly invents: boolean;
  readonly couldBeTypo: boolean;
  /** See `RuleScope`. */
  readonly isTidying: boolean;
  readonly backing: number;
}

const MAX_OUTPUTS = 6;
/** How much a labelled cell says about another, by what they share. */
const WEIGHT = { sameValue: 2, sameShape: 1, other: 0.5 };
const MAX_BORROWED = 1.5;
const MILD = 0.5;
const DOUBT_COST = 4;
const NO_OUTPUTS: readonly RuleOutput[] = [];

function likeness({ row, value: labelled }: Example, value: Value, leftOut: number): number {
  if (row === leftOut) return 0;
  return labelled.code === value.code
    ? WEIGHT.sameValue
    : labelled.shape === value.shape
      ? WEIGHT.sameShape
      : WEIGHT.other;
}

/** −Infinity if nothing speaks for the rule. A constant's first example does not count. */
function oddsOf(
  { examples, counterExamples, isConstant, borrowed }: TriedRule,
  value: Value,
  leftOut: number,
): number {
  let support = isConstant ? -WEIGHT.sameValue : Math.min(MAX_BORROWED, WEIGHT.other * borrowed);
  for (let at = 0; at < examples.length; at++) support += likeness(examples[at], value, leftOut);
  let opposition = 0.5;
  for (let at = 0; at < counterExamples.length; at++) {
    opposition +=
      likeness(counterExamples[at], value, leftOut) * (isMild(counterExamples[at], isConstant) ? MILD : 1);
  }
  return Math.log(Math.max(0, support) / opposition);
}

function guardedOutput({ stored, guards }: TriedRule, value: Value): string | null {
  const output = stored.outputFor(value);
  return output !== null && doubtOf(guards, value.text) >= 1 ? null : output;
}

const withoutZeros = ({ text }: Value) => text.replaceAll('0', '');

/** "23" to "23" leaves open whether "05" keeps its zero. Where the labels cannot tell, the column's own form does. */
function isMisformed({ value, odds }: RuleOutput, others: readonly RuleOutput[]): boolean {
  return (
    value.formCount < 1 &&
    others.some(
      (other) =>
        other.value.formCount > 1 && other.odds >= odds && withoutZeros(other.value) === withoutZeros(value),
    )
  );
}

/** The string rules of one column, ready to apply. */
export class RuleBook {
  private readonly index: RuleIndex;
  private latest: Change | undefined;
  private readonly scopeOf: (examples: readonly Example[]) => RuleScope;

  constructor(
    private readonly lexicon: Lexicon,
    private readonly format: ColumnFormat | undefined,
    private readonly rules: readonly TriedRule[],
  ) {
    this.index = new RuleIndex(rules);
    this.scopeOf = memoise((examples) => new RuleScope(format, examples));
  }

  get isEmpty(): boolean {
    return this.rules.length === 0;
  }

  /** The label of row `leftOut` is no evidence, so that a labelled cell is judged like any other. */
  outputsFor(value: Value, leftOut = -1): readonly RuleOutput[] {
    if (this.isEmpty) return NO_OUTPUTS;
    const rules = this.index.rulesFor(value);
    let outputs = NO_OUTPUTS;
    for (let at = 0; at < rules.length; at++) {
      if (rules[at].stored.outputFor(value) === null) continue;
      const tried = leftOut < 0 ? rules[at] : withoutLabel(rules[at], leftOut);
      const text = guardedOutput(tried, value);
      if (text !== null) outputs = this.withOutput(outputs, tried, value, text, leftOut);
    }
    return outputs.length > 1 ? outputs.filter((output) => !isMisformed(output, outputs)) : outputs;
  }

  private withOutput(
    outputs: readonly RuleOutput[],
    tried: TriedRule,
    value: Value,
    text: string,
    leftOut: number,
  ) {
    const { examples, rivals } = tried;
    const doubt = doubtOf(tried.guards, value.text);
    const odds = oddsOf(tried, value, leftOut) - DOUBT_COST * doubt;
    const earlier = outputs.find((output) => output.value.text === text);
    if (odds <= (earlier?.odds ?? Number.NEGATIVE_INFINITY) || (!earlier && outputs.length >= MAX_OUTPUTS))
      return outputs;
    let dissenters = 0;
    for (let at = 0; at < rivals.length; at++) if (guardedOutput(rivals[at], value) !== text) dissenters++;
    const exampleCount = examples.length + tried.borrowed;
    const others = exampleCount - (examples.some(({ row }) => row === leftOut) ? 1 : 0);
    const isLone = others <= 1;
    const scope = this.scopeOf(examples);
    if (this.latest?.value !== value || this.latest.after !== text)
      this.latest = new Change(this.format, value, text);
    const backing = scope.backingOf(this.latest, leftOut, tried.borrowed);
    if (backing === 0) return outputs;
    const output: RuleOutput = {
      value: earlier?.value ?? this.lexicon.of(text),
      rule: tried.stored.rule,
      exampleCount,
      odds,
      contested: Math.min(earlier?.contested ?? 1, Math.max(doubt, dissenters / (rivals.length + 1))),
      reach: reachOf(tried.ranges, value.text),
      isLone,
      invents: isLone && !value.isNull && contentOf(text).length > contentOf(value.text).length,
      couldBeTypo: tried.couldBeTypo,
      isTidying: scope.isTidying,
      backing: Math.max(backing, earlier?.backing ?? 0),
    };
    return earlier ? outputs.with(outputs.indexOf(earlier), output) : [...outputs, output];
  }
}
