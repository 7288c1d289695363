export { describeRule, RULE_KINDS } from './describe-rule';
export { COMPARISONS, type Predicate, type Rule, type RuleInput, type RuleOf, ruleSchema } from './rule';
export { columnsOf, judgedColumns } from './rule-columns';
export { NUMBER_FORMATS, type ValueType } from './value-type';
