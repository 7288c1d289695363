import { quote } from '@emend/text';
import { whereOf } from './columns';
import type { Condition, Step } from './schema';
import { kindOf } from './steps';
import { quoteAll } from './words';

function describeCondition(condition: Condition): string {
  if (condition.kind === 'search') return `a cell contains ${quote(condition.text)}`;
  const is = `${quote(condition.column)} is${condition.exclude ? ' not' : ''}`;
  switch (condition.kind) {
    case 'blank':
      return `${is} blank`;
    case 'value':
      return condition.separator
        ? `${quote(condition.column)} ${condition.exclude ? 'does not list' : 'lists'} ${quoteAll(condition.values, 'or')}`
        : `${is} ${quoteAll(condition.values, 'or')}`;
    case 'shape':
      return `${is} shaped like ${quoteAll(condition.values, 'or')}`;
    case 'range': {
      const { from, to, scale } = condition;
      if (from === undefined) return to === undefined ? `${is} a ${scale}` : `${is} up to ${to}`;
      return to === undefined ? `${is} ${from} or above` : `${is} from ${from} to ${to}`;
    }
  }
}

/** In plain words, as an order. */
export function describeStep(step: Step): string {
  const words = kindOf(step).describe(step);
  const conditions = whereOf(step).map(describeCondition);
  return conditions.length > 0 ? `${words} where ${conditions.join(' and ')}` : words;
}
