import { describeFilter } from '@emend/table/row-filter';
import { counted, figure, listed } from '@emend/text/words';
import { COMPARISONS, type Comparator, type Predicate, type Rule, type RuleOf } from './rule';
import { describeType } from './value-type';
import { alternatives } from './wording';

export const RULE_KINDS: Record<Rule['kind'], string> = {
  required: 'Required',
  unique: 'Unique',
  type: 'Type or date format',
  pattern: 'Pattern',
  range: 'Range',
  length: 'Length',
  allowedValues: 'Allowed values',
  lookup: 'Look-up in another table',
  comparison: 'Comparison of two columns',
  dependency: 'Dependency',
  denial: 'Forbidden pair of rows',
};

const IN_TIME: Record<Comparator, string> = {
  ...COMPARISONS,
  less: 'before',
  atMost: 'at or before',
  greater: 'after',
  atLeast: 'at or after',
};

export const describeComparator = ({ operator, as }: Pick<Predicate, 'operator' | 'as'>): string =>
  (as.type === 'date' ? IN_TIME : COMPARISONS)[operator];

export function describeRange({ as, min, max }: RuleOf<'range'>): string {
  const limit = (operator: Comparator, value: string) => `${describeComparator({ operator, as })} ${value}`;
  return listed([
    ...(min ? [limit(min.exclusive ? 'greater' : 'atLeast', min.value)] : []),
    ...(max ? [limit(max.exclusive ? 'less' : 'atMost', max.value)] : []),
  ]);
}

export function describeLength({ min = 0, max }: RuleOf<'length'>): string {
  if (max === undefined) return `at least ${counted(min, 'character')}`;
  if (min === max) return counted(max, 'character');
  return `${min === 0 ? 'at most' : `${figure(min)} to`} ${counted(max, 'character')}`;
}

function describeDemand(rule: Rule, titleOf: (column: number) => string): string {
  const titles = (columns: readonly number[]) => listed(columns.map((column) => titleOf(column)));
  switch (rule.kind) {
    case 'required':
      return `${titleOf(rule.column)} is filled in`;
    case 'unique':
      return `${titles(rule.columns)} ${rule.columns.length > 1 ? 'are unique together' : 'is unique'}`;
    case 'type':
      return `${titleOf(rule.column)} is ${describeType(rule.as)}`;
    case 'pattern':
      return `${titleOf(rule.column)} matches the pattern ${rule.pattern}`;
    case 'range':
      return `${titleOf(rule.column)} is ${describeRange(rule)}`;
    case 'length':
      return `${titleOf(rule.column)} has ${describeLength(rule)}`;
    case 'allowedValues':
      return `${titleOf(rule.column)} is ${alternatives(rule.values)}`;
    case 'lookup': {
      const keys = titles(rule.keys.map(({ column }) => column));
      const references = titles(rule.keys.map(({ reference }) => reference));
      const agree = rule.agree.map(
        (pair) => `${titleOf(pair.column)} agrees with ${titleOf(pair.reference)}`,
      );
      const found = `${keys} ${rule.keys.length > 1 ? 'are' : 'is'} listed under ${references}`;
      return agree.length > 0 ? `${found}, and ${listed(agree)}` : found;
    }
    case 'comparison':
      return `${titleOf(rule.left)} is ${describeComparator(rule)} ${titleOf(rule.right)}`;
    case 'dependency':
      return `${titles(rule.left)} ${rule.left.length > 1 ? 'determine' : 'determines'} ${titleOf(rule.right)}`;
    case 'denial': {
      const other = ({ left, right }: Predicate) => (left === right ? '' : ` ${titleOf(right)}`);
      const parts = rule.predicates.map(
        (predicate, index) =>
          `${titleOf(predicate.left)} ${describeComparator(predicate)} ${index === 0 ? 'another' : 'that'} row’s${other(predicate)}`,
      );
      return `No row has ${listed(parts)}`;
    }
  }
}

/** One sentence, without a full stop. `titleOf` should name the table too for a look-up's other columns. */
export function describeRule(rule: Rule, titleOf: (column: number) => string): string {
  const where = rule.where.length > 0 ? `, where ${describeFilter(rule.where, titleOf)}` : '';
  const notes = [
    ...(rule.blanks === 'flag' && rule.kind !== 'required' ? ['no blanks'] : []),
    ...(rule.missingValues.length > 0 ? [`${alternatives(rule.missingValues)} counts as blank`] : []),
  ];
  return `${describeDemand(rule, titleOf)}${where}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`;
}
