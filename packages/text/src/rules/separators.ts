import { quote } from '../phrases';
import { shapeOf } from '../shapes';
import type { RuleKind } from './string-rule';

/** Puts separators at fixed places in values of one length and shape: "5550123" to "555-0123". */
export const separatorRules: RuleKind = (wrong, right) => {
  if (!/^\w+$/.test(wrong) || right.replace(/\W/g, '') !== wrong) return [];
  const mask = right.replace(/\w/g, '_');
  const shape = shapeOf(wrong);
  const apply = (text: string) => {
    if (text.length !== wrong.length || shapeOf(text) !== shape) return undefined;
    let next = 0;
    return mask.replace(/_/g, () => text[next++]);
  };
  const suits = (text: string) => shapeOf(text) === shape;
  return [
    { key: `separators ${shape} ${mask}`, title: `Add separators, as in ${quote(right)}`, suits, apply },
  ];
};
