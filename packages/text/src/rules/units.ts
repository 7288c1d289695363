import type { RuleKind } from './string-rule';

const NUMBER = /\d+(\.\d+)?/g;
/** How many of a small unit make a large one: inches and months, ounces, hours, minutes, and cents. */
const RADIXES = [12, 16, 24, 60, 100];

const numbersIn = (text: string) => (text.match(NUMBER) ?? []).map(Number);
const wordingOf = (text: string) => text.replace(NUMBER, '0');

/** Adds up an amount that is written in two units: "1 h 30 min" to "90 min". */
export const unitRules: RuleKind = (wrong, right) => {
  if (numbersIn(wrong).length !== 2 || numbersIn(right).length !== 1) return [];
  const [from, to] = [wordingOf(wrong), wordingOf(right)];
  return RADIXES.map((radix) => ({
    key: `units ${JSON.stringify([from, to, radix])}`,
    title: `Add up the two units, at ${radix} to one`,
    apply(text) {
      if (wordingOf(text) !== from) return undefined;
      const [large, small] = numbersIn(text);
      return small < radix
        ? to.replace('0', String(Number((large * radix + small).toPrecision(15))))
        : undefined;
    },
  }));
};
