import type { StringRule } from '@emend/text';
import { exactRule, MAX_RULE_LENGTH, synthesise, tidySpaces } from '@emend/text';
import type { Value } from '../values/value';

/** By the values' slots. Null where a rule changes nothing. */
type Outputs = (string | null | undefined)[];

/** A rule that remembers what it made of a column's values. */
export class StoredRule {
  /** For a value with no slot, which each of the rule's rivals asks about in turn. */
  private latestCode = -1;
  private latestOutput: string | null = null;

  constructor(
    readonly rule: StringRule,
    readonly isExact: boolean,
    private readonly outputs: Outputs,
  ) {}

  /** Null where the rule changes nothing. `value` is one that some row holds. */
  outputFor({ text, code, slot, isNull }: Value): string | null {
    if (code === this.latestCode) return this.latestOutput;
    const { outputs } = this;
    const known = slot >= 0 && slot < outputs.length ? outputs[slot] : undefined;
    if (known !== undefined) return known;
    const applies = this.isExact || !(isNull || text.length > MAX_RULE_LENGTH);
    const rewritten = applies ? this.rule.apply(text) : undefined;
    const output = rewritten === undefined || rewritten === text ? null : rewritten;
    while (outputs.length < slot) outputs.push(undefined);
    if (slot >= 0) outputs[slot] = output;
    this.latestCode = code;
    this.latestOutput = output;
    return output;
  }
}

/** Tidies a value's spaces along with it, so that one with two faults is mended whole. */
const alsoTidying = (rule: StringRule): StringRule => ({
  ...rule,
  key: `tidy ${rule.key}`,
  apply(text) {
    const tidy = tidySpaces(text);
    const output = rule.apply(tidy);
    return output === tidy ? undefined : output;
  },
});

/** Stray spaces alone teach no rule: claims see to them. */
function rulesBetween(wrong: string, right: string): StringRule[] {
  if (tidySpaces(right) !== right) return synthesise(wrong, right);
  return tidySpaces(wrong) === right ? [] : synthesise(tidySpaces(wrong), right).map(alsoTidying);
}

/** The rules that each correction in a column teaches, kept so that a new label costs only its own. */
export class RuleStore {
  private readonly byCorrection = new Map<string, StoredRule[]>();
  private readonly byKey = new Map<string, Outputs>();

  taughtBy(wrong: string, right: string): StoredRule[] {
    const key = `${wrong.length} ${wrong}${right}`;
    let rules = this.byCorrection.get(key);
    if (!rules) {
      rules = rulesBetween(wrong, right).map((rule) => this.store(rule, false));
      rules.push(this.store(exactRule(wrong, right), true));
      this.byCorrection.set(key, rules);
    }
    return rules;
  }

  /** Each correction words a rule by its own example, but what the rule does is worked out once. */
  private store(rule: StringRule, isExact: boolean): StoredRule {
    const outputs = this.byKey.get(rule.key) ?? [];
    this.byKey.set(rule.key, outputs);
    return new StoredRule(rule, isExact, outputs);
  }
}
