import type { StringRule } from '@emend/text';
import { exactRule, MAX_RULE_LENGTH, synthesise } from '@emend/text';
import type { Value } from '../values/lexicon';

/** More than the values that the labelling loop looks at again and again. */
const MAX_SLOTS = 1000;

/** A rule that remembers what it made of a column's values. */
export class StoredRule {
  constructor(
    readonly rule: StringRule,
    readonly isExact: boolean,
    private readonly outputs: (string | null | undefined)[],
  ) {}

  /** Null where the rule changes nothing. `slot` is the store's for this value. */
  outputFor(text: string, slot: number): string | null {
    const { outputs } = this;
    const known = slot >= 0 && slot < outputs.length ? outputs[slot] : undefined;
    if (known !== undefined) return known;
    const rewritten = text.length > MAX_RULE_LENGTH && !this.isExact ? undefined : this.rule.apply(text);
    const output = rewritten === undefined || rewritten === text ? null : rewritten;
    while (outputs.length < slot) outputs.push(undefined);
    if (slot >= 0) outputs[slot] = output;
    return output;
  }
}

/** The rules that each correction in a column teaches, kept so that a new label costs only its own. */
export class RuleStore {
  private readonly byCorrection = new Map<string, StoredRule[]>();
  private readonly outputsByKey = new Map<string, (string | null | undefined)[]>();
  private readonly slots = new Map<number, number>();

  /** Where every rule keeps its output for this value, or −1 once there is no more room. */
  slotOf({ code }: Value): number {
    const slot = this.slots.get(code);
    if (slot !== undefined) return slot;
    return this.slots.size < MAX_SLOTS ? this.slots.set(code, this.slots.size).size - 1 : -1;
  }

  taughtBy(wrong: Value, right: Value): StoredRule[] {
    const key = `${wrong.code} ${right.text}`;
    let rules = this.byCorrection.get(key);
    if (!rules) {
      rules = synthesise(wrong.text, right.text).map((rule) => this.store(rule));
      rules.push(this.store(exactRule(wrong.text, right.text), true));
      this.byCorrection.set(key, rules);
    }
    return rules;
  }

  store(rule: StringRule, isExact = false): StoredRule {
    const outputs = this.outputsByKey.get(rule.key) ?? [];
    this.outputsByKey.set(rule.key, outputs);
    return new StoredRule(rule, isExact, outputs);
  }
}
