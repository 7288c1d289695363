import { valueAt } from '@emend/table';
import { counted } from '@emend/text/words';
import { describeLength, describeRange } from '../describe-rule';
import { Pattern } from '../pattern';
import type { RuleOf } from '../rule';
import type { Columns } from '../source';
import { describeType, readerOf, typeTest } from '../value-type';
import { alternatives, quote } from '../wording';
import { type Breach, rowsWith } from './scope';

type ValueRule = RuleOf<'type' | 'pattern' | 'range' | 'length' | 'allowedValues'>;

const lengthOf = (value: string): number =>
  /[\ud800-\udbff]/.test(value) ? [...value].length : value.length;

/** Whether a value passes, and what to say after one that does not. */
function demandOf(rule: ValueRule): [(value: string) => boolean, (value: string) => string] {
  switch (rule.kind) {
    case 'type':
      return [typeTest(rule.as), () => `is not ${describeType(rule.as)}`];
    case 'pattern': {
      const pattern = new Pattern(rule.pattern);
      return [(value) => pattern.matches(value), () => `does not match the pattern ${rule.pattern}`];
    }
    case 'range': {
      const { min, max, as } = rule;
      const read = readerOf(as);
      const [low, high] = [min ? read(min.value) : -Infinity, max ? read(max.value) : Infinity];
      const isWithin = (amount: number) =>
        (min?.exclusive ? amount > low : amount >= low) && (max?.exclusive ? amount < high : amount <= high);
      return [
        (value) => isWithin(read(value)),
        (value) =>
          Number.isNaN(read(value)) ? `is not ${describeType(as)}` : `should be ${describeRange(rule)}`,
      ];
    }
    case 'length': {
      const { min = 0, max = Infinity } = rule;
      const isWithin = (length: number) => length >= min && length <= max;
      return [
        (value) => isWithin(lengthOf(value)),
        (value) => `has ${counted(lengthOf(value), 'character')}, and should have ${describeLength(rule)}`,
      ];
    }
    case 'allowedValues': {
      const allowed = new Set(rule.values);
      return [(value) => allowed.has(value), () => `is not ${alternatives(rule.values)}`];
    }
  }
}

/** The rules that judge each value alone. */
export function checkValues(rule: ValueRule, source: Columns, mask: Uint8Array): Breach[] {
  const column = source.column(rule.column);
  const [passes, fault] = demandOf(rule);
  const marked = rowsWith(mask, column, (value) => !passes(value));
  const reason = (row: number) => `${quote(valueAt(column, row))} ${fault(valueAt(column, row))}`;
  return [{ columns: [rule.column], marked, reason }];
}
