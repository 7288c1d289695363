import type { Rule } from './rule';

/** The columns whose cells the rule can flag. */
export function judgedColumns(rule: Rule): number[] {
  switch (rule.kind) {
    case 'unique':
      return [...rule.columns];
    case 'lookup':
      return [...rule.keys, ...rule.agree].map(({ column }) => column);
    case 'comparison':
      return [rule.left, rule.right];
    case 'dependency':
      return [...rule.left, rule.right];
    case 'denial':
      return [...new Set(rule.predicates.flatMap(({ left, right }) => [left, right]))];
    default:
      return [rule.column];
  }
}

/** The columns that it reads in the row being checked. */
export const ownColumns = (rule: Rule): number[] => [
  ...new Set([...judgedColumns(rule), ...rule.where.map(({ column }) => column)]),
];

export const referenceColumns = (rule: Rule): number[] =>
  rule.kind === 'lookup' ? [...rule.keys, ...rule.agree].map(({ reference }) => reference) : [];

/** Every column that the rule reads, once: those it judges, its condition's and a look-up's other table's. */
export const columnsOf = (rule: Rule): number[] => [
  ...new Set([...ownColumns(rule), ...referenceColumns(rule)]),
];
