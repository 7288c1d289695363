import { isNull } from '../nulls';
import { quote } from '../phrases';
import { shapeOf } from '../shapes';
import { numberRules } from './numbers';
import { replacementRules, replacementTitle } from './replacements';
import { separatorRules } from './separators';
import type { RuleKind, StringRule } from './string-rule';
import { templateRules } from './templates';
import { unitRules } from './units';
import { encodingRules, tidyingRules } from './whole-value';

/** To teach Emend a new kind of rule, add it here. Of rules with equal evidence, the earlier kind words the reason. */
const RULE_KINDS: readonly RuleKind[] = [
  tidyingRules,
  replacementRules,
  encodingRules,
  numberRules,
  unitRules,
  separatorRules,
  templateRules,
];

/** Matching a template can take time quadratic in a value's length. */
export const MAX_RULE_LENGTH = 4000;

export const exactRule = (wrong: string, right: string): StringRule => ({
  key: `exact ${JSON.stringify([wrong, right])}`,
  title: right === '' ? `Replace ${quote(wrong)} with a blank` : replacementTitle(wrong, right),
  needs: wrong,
  suits: (text) => shapeOf(text) === shapeOf(wrong),
  apply: (text) => (text === wrong ? right : undefined),
});

/** Every general rule that turns `wrong` into `right`. A null says nothing about what replaced it, and teaches none. */
export function synthesise(wrong: string, right: string): StringRule[] {
  if (isNull(wrong) || wrong.length > MAX_RULE_LENGTH) return [];
  return RULE_KINDS.flatMap((kind) => kind(wrong, right)).filter((rule) => rule.apply(wrong) === right);
}
