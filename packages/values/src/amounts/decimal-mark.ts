import { Poll } from '../evidence/poll';
import { rowsIn } from '../evidence/tally';
import { asGrouped, type Numeral } from './numeral';

/** The options of the poll, in order. */
const MARKS = '.,';
const CONVENTION = [0.75, 0.25];
/** Beside this share of whole numbers, three digits after a mark are hardly decimals. */
const MOSTLY_WHOLE = 0.95;
const MIN_WHOLE_ROWS = 2;
const AMONG_WHOLE = 0.002;

const dressOf = ({ prefix, suffix, shorthand }: Numeral) => `${prefix}#${shorthand}${suffix}`;

/** The ambiguous mark, and all that stands around the digits. */
export const shapeOf = (numeral: Numeral): string => numeral.point + dressOf(numeral);

/** The option by which an ambiguous numeral has decimals, or has none. */
export const optionFor = ({ point }: Numeral, hasDecimals: boolean): number =>
  1 << (hasDecimals ? MARKS.indexOf(point) : 1 - MARKS.indexOf(point));

/** Whether "1,234" has decimals, as the numerals that can be read only one way have it. */
export function pollDecimalMarks(numerals: readonly { numeral: Numeral; count: number }[]): Poll {
  const clear = numerals.filter(({ numeral }) => !numeral.isAmbiguous);
  const poll = new Poll((shape) => {
    const alike = clear.filter(({ numeral }) => dressOf(numeral) === shape.slice(1));
    const peers = alike.length > 0 ? alike : clear.filter(({ numeral }) => numeral.exponent === 0);
    const whole = rowsIn(peers.filter(({ numeral }) => Number(numeral.fraction) === 0));
    if (whole < MIN_WHOLE_ROWS || whole < MOSTLY_WHOLE * rowsIn(peers)) return CONVENTION;
    return Array.from(MARKS, (mark) => (mark === shape[0] ? AMONG_WHOLE : 1));
  });
  // Where "1.200" keeps its zeros, "1.5" is in another hand and tells nothing of it. Nor does "200.0" anywhere.
  const padded = new Set(
    numerals.flatMap(({ numeral }) =>
      numeral.isAmbiguous && numeral.fraction.endsWith('0') ? shapeOf(numeral) : [],
    ),
  );
  for (const { numeral, count } of clear) {
    const { point, group, fraction } = numeral;
    const isTelling = fraction.length > 2 || (Number(fraction) > 0 && !padded.has(shapeOf(numeral)));
    if (point !== '' && isTelling) poll.vote(shapeOf(numeral), 1 << MARKS.indexOf(point), count);
    if (group === '.' || group === ',') poll.vote(group + dressOf(numeral), 2 >> MARKS.indexOf(group), count);
  }
  return poll;
}

/** The reading that a poll gives an ambiguous numeral. */
export function settleDecimalMark(numeral: Numeral, poll: Poll): { numeral: Numeral; doubt: number } {
  const { option, doubt } = poll.settle(shapeOf(numeral));
  return { numeral: MARKS[option] === numeral.point ? numeral : asGrouped(numeral), doubt };
}
