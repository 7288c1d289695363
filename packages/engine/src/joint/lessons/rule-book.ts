import type { RuleStore, StoredRule } from '../rules/rule-store';
import type { StringRule } from '../rules/string-rule';
import type { Lexicon, Value } from '../values/lexicon';
import type { Example } from './example';
import { doubtOf, findGuards, type Guard } from './guards';

/** What the best rule for it says a value should be. */
export interface RuleOutput {
  readonly value: Value;
  readonly rule: StringRule;
  readonly examples: readonly Example[];
  /** The log of the evidence for the rule against the evidence against it, from cells like this one. */
  readonly odds: number;
  /** From 0 to 1: how far other rules that fit the same examples disagree here. */
  readonly contested: number;
}

interface TriedRule {
  readonly stored: StoredRule;
  /** Swaps one value for an unrelated one. One filled blank must not be copied into every blank. */
  readonly isConstant: boolean;
  readonly examples: readonly Example[];
  readonly counterExamples: readonly Example[];
  readonly guards: readonly Guard[];
  rivals: readonly TriedRule[];
}

const MAX_OUTPUTS = 6;
/** How much a labelled cell says about another, by what they share. */
const WEIGHT = { sameValue: 2, sameShape: 1, other: 0.5 };
/** For a counter-example that did need some other repair. */
const MILD = 0.5;
const DOUBT_COST = 4;
const UNRELATED = 1;

const isMild = (example: Example, isConstant: boolean) => example.verdict === 'wrong' && !isConstant;

function tryRule(stored: StoredRule, isConstant: boolean, labelled: readonly Example[]): TriedRule {
  const examples: Example[] = [];
  const misses: Example[] = [];
  for (const example of labelled) {
    const output = stored.outputFor(example.value);
    if (output === null) continue;
    if (output === example.truth?.text) examples.push(example);
    else if (example.truth || output === example.rejected) misses.push(example);
  }
  const textOf = ({ value }: Example) => value.text;
  const guards = findGuards(
    examples.map(textOf),
    misses.filter((miss) => !isMild(miss, isConstant)).map(textOf),
  );
  const counterExamples = misses.filter((miss) => doubtOf(guards, textOf(miss)) < 1);
  return { stored, isConstant, examples, counterExamples, guards, rivals: [] };
}

/** Whether `wider` explains all that `rule` does, and errs no more. */
const covers = (wider: TriedRule, rule: TriedRule) =>
  wider !== rule &&
  wider.examples.length >= rule.examples.length &&
  wider.counterExamples.length <= rule.counterExamples.length &&
  rule.examples.every((example) => wider.examples.includes(example));

function evidence(
  examples: readonly Example[],
  isConstant: boolean | undefined,
  value: Value,
  leftOut: number,
): number {
  let sum = 0;
  for (const example of examples) {
    if (example.row === leftOut) continue;
    const { code, shape } = example.value;
    const weight =
      code === value.code ? WEIGHT.sameValue : shape === value.shape ? WEIGHT.sameShape : WEIGHT.other;
    sum += isConstant !== undefined && isMild(example, isConstant) ? MILD * weight : weight;
  }
  return sum;
}

function guardedOutput({ stored, guards }: TriedRule, value: Value): string | null {
  const output = stored.outputFor(value);
  return output !== null && doubtOf(guards, value.text) >= 1 ? null : output;
}

const NO_OUTPUTS: readonly RuleOutput[] = [];

/** The string rules that a column's corrections teach, each tried on all its labelled cells. */
export class RuleBook {
  private readonly rules: readonly TriedRule[];

  constructor(
    private readonly lexicon: Lexicon,
    store: RuleStore,
    labelled: readonly Example[],
  ) {
    const tried = new Map<string, TriedRule>();
    for (const { value, truth, verdict } of labelled) {
      if (verdict !== 'wrong' || !truth) continue;
      for (const stored of store.taughtBy(value, truth)) {
        if (tried.has(stored.rule.key)) continue;
        const isConstant =
          stored.isExact && !truth.isNull && value.resemblanceTo(truth).similarity < UNRELATED;
        tried.set(stored.rule.key, tryRule(stored, isConstant, labelled));
      }
    }
    const alive = [...tried.values()].filter(
      (rule) => rule.counterExamples.length <= 2 * rule.examples.length,
    );
    const support = (rule: TriedRule) => rule.examples.length - rule.counterExamples.length;
    this.rules = alive
      .filter(
        (rule) =>
          !alive.some((wider) => wider.examples.length >= rule.examples.length + 2 && covers(wider, rule)),
      )
      .sort((a, b) => support(b) - support(a));
    for (const rule of this.rules)
      rule.rivals = this.rules.filter((rival) => !rival.stored.isExact && covers(rival, rule));
  }

  /** The label of row `leftOut` is no evidence, so that a labelled cell is judged like any other. */
  outputsFor(value: Value, leftOut = -1): readonly RuleOutput[] {
    let outputs = NO_OUTPUTS;
    for (const tried of this.rules) {
      const text = guardedOutput(tried, value);
      if (text === null) continue;
      const { examples, counterExamples, isConstant, rivals } = tried;
      const support = evidence(examples, undefined, value, leftOut) - (isConstant ? WEIGHT.sameValue : 0);
      if (support <= 0) continue;
      const doubt = doubtOf(tried.guards, value.text);
      const odds =
        Math.log(support / (evidence(counterExamples, isConstant, value, leftOut) + 0.5)) -
        DOUBT_COST * doubt;
      const earlier = outputs.find((output) => output.value.text === text);
      if (earlier ? earlier.odds >= odds : outputs.length >= MAX_OUTPUTS) continue;
      let dissenters = 0;
      for (const rival of rivals) if (guardedOutput(rival, value) !== text) dissenters++;
      const contested = Math.min(earlier?.contested ?? 1, Math.max(doubt, dissenters / (rivals.length + 1)));
      const output = {
        value: earlier?.value ?? this.lexicon.of(text),
        rule: tried.stored.rule,
        examples,
        odds,
        contested,
      };
      outputs = [...outputs.filter((other) => other !== earlier), output];
    }
    return outputs;
  }
}
