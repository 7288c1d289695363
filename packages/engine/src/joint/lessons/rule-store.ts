import { hasBit, setBit, wordsFor } from '@emend/table/bit-set';
import type { StringRule } from '@emend/text';
import { exactRule, MAX_RULE_LENGTH, synthesise, tidySpaces } from '@emend/text';
import { memoise } from '../../memoise';
import type { Value } from '../values/lexicon';

/** What a rule has made of a column's values. */
interface Memory {
  /** By the values' slots. */
  readonly outputs: (string | undefined)[];
  /** A bit for each code that it left alone, as it does most. The next label's run need not ask again. */
  readonly silences: Uint32Array;
}

/** A rule that remembers what it made of a column's values. */
export class StoredRule {
  /** For a value with no slot, which each of the rule's rivals asks about in turn. */
  private latestCode = -1;
  private latestOutput = '';

  constructor(
    readonly rule: StringRule,
    readonly isExact: boolean,
    private readonly memory: Memory,
  ) {}

  /** Null where the rule changes nothing. `value` is one that some row holds. */
  outputFor({ text, code, slot, isNull }: Value): string | null {
    const { outputs, silences } = this.memory;
    if (hasBit(silences, code)) return null;
    if (code === this.latestCode) return this.latestOutput;
    const known = slot >= 0 && slot < outputs.length ? outputs[slot] : undefined;
    if (known !== undefined) return known;
    const output =
      (isNull || text.length > MAX_RULE_LENGTH) && !this.isExact ? undefined : this.rule.apply(text);
    if (output === undefined || output === text) {
      setBit(silences, code);
      return null;
    }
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
  private readonly memoryOf = memoise<string, Memory>(() => ({
    outputs: [],
    silences: new Uint32Array(wordsFor(this.codeCount)),
  }));

  constructor(private readonly codeCount: number) {}

  taughtBy(wrong: Value, right: Value): StoredRule[] {
    const key = `${wrong.code} ${right.text}`;
    let rules = this.byCorrection.get(key);
    if (!rules) {
      rules = rulesBetween(wrong.text, right.text).map((rule) => this.store(rule));
      rules.push(this.store(exactRule(wrong.text, right.text), true));
      this.byCorrection.set(key, rules);
    }
    return rules;
  }

  store(rule: StringRule, isExact = false): StoredRule {
    return new StoredRule(rule, isExact, this.memoryOf(rule.key));
  }
}
