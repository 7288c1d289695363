import { type Edit, editScript, isDigit, MAX_EDITS } from '@emend/text';

/** How a slip of the hand would turn one text into another. */
export interface Typo {
  /** Of this very slip, given that there was one. */
  readonly logP: number;
  /** A number with other digits is usually just another number. */
  readonly onlyDigits: boolean;
  /** Of its first slip: 0 for a dropped character, 1 for an extra one, 2 for a wrong one and 3 for a swap. */
  readonly kind: number;
}

const MAX_LENGTH_CHANGE = 3;
/** Two different slips in a text this short leave too little of it. */
const SHORT = 6;
export const SLIP_KINDS = 4;
/** Roughly the keys that could have been hit. */
const KEYS = 40;
/** A stuck key repeats its slip more readily than a second, different slip is made. */
const REPEAT_COST = 0.7;
const SECOND_SLIP_COST = 1.5;

const touchesOnlyDigits = ({ from, to }: Edit) =>
  [...(from + to)].every((character) => isDigit(character.charCodeAt(0)));

/** Undefined unless one or two different slips, each perhaps repeated, explain `typed`. */
export function typoOf(meant: string, typed: string): Typo | undefined {
  if (Math.abs(meant.length - typed.length) > MAX_LENGTH_CHANGE) return undefined;
  const edits = editScript(
    meant,
    typed,
    Math.min(MAX_EDITS, 1 + (Math.max(meant.length, typed.length) >> 1)),
  );
  if (!edits?.length) return undefined;
  const slips: Edit[] = [];
  for (const edit of edits) {
    if (slips.some(({ from, to }) => from === edit.from && to === edit.to)) continue;
    if (slips.push(edit) > (meant.length > SHORT ? 2 : 1)) return undefined;
  }
  let logP = -REPEAT_COST * (edits.length - slips.length) - SECOND_SLIP_COST * (slips.length - 1);
  for (const { to } of slips)
    logP -= Math.log(SLIP_KINDS * Math.max(1, meant.length) * (to.length === 1 ? KEYS : 1));
  const [{ from, to }] = slips;
  return {
    logP,
    onlyDigits: slips.every(touchesOnlyDigits),
    kind: from === '' ? 1 : to === '' ? 0 : 1 + to.length,
  };
}
