import type { Value } from '../values/lexicon';
import type { StringRule } from './string-rule';
import { exactRule, MAX_RULE_LENGTH, synthesise } from './synthesise';

/** More than the values that the labelling loop looks at again and again. */
const MAX_KEPT_OUTPUTS = 1000;

/** A rule that remembers what it made of a column's values. */
export class StoredRule {
  constructor(
    readonly rule: StringRule,
    readonly isExact: boolean,
    private readonly outputs: Map<number, string | null>,
  ) {}

  /** Null where the rule changes nothing. */
  outputFor({ code, text }: Value): string | null {
    if (this.isExact) return this.rule.apply(text) ?? null;
    let output = this.outputs.get(code);
    if (output === undefined) {
      output = text.length > MAX_RULE_LENGTH ? null : (this.rule.apply(text) ?? null);
      if (output === text) output = null;
      if (this.outputs.size < MAX_KEPT_OUTPUTS) this.outputs.set(code, output);
    }
    return output;
  }
}

/** The rules that each correction in a column teaches, kept so that a new label costs only its own. */
export class RuleStore {
  private readonly byCorrection = new Map<string, StoredRule[]>();
  private readonly outputsByKey = new Map<string, Map<number, string | null>>();

  taughtBy(wrong: Value, right: Value): StoredRule[] {
    const key = `${wrong.code} ${right.text}`;
    let rules = this.byCorrection.get(key);
    if (!rules) {
      rules = synthesise(wrong.text, right.text).map((rule) => this.store(rule, false));
      rules.push(this.store(exactRule(wrong.text, right.text), true));
      this.byCorrection.set(key, rules);
    }
    return rules;
  }

  private store(rule: StringRule, isExact: boolean): StoredRule {
    const outputs = this.outputsByKey.get(rule.key) ?? new Map();
    this.outputsByKey.set(rule.key, outputs);
    return new StoredRule(rule, isExact, outputs);
  }
}
