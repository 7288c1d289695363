import { isDigit } from '../traits';
import { type Edit, editScript, MAX_EDITS } from './edit-script';

/** How a typing mistake would turn one text into another. */
export interface Typo {
  /** Of this very typo, given that there was one. */
  readonly logP: number;
  /** A number with other digits is usually just another number. */
  readonly onlyDigits: boolean;
  /** Of its first edit: 0 for a dropped character, 1 for an extra one, 2 for a wrong one and 3 for a swap. */
  readonly kind: number;
}

const MAX_LENGTH_CHANGE = 3;
/** Two different edits in a text this short leave too little of it. */
const SHORT = 6;
export const TYPO_KINDS = 4;
/** Roughly the keys that could have been hit. */
const KEYS = 40;
/** A stuck key makes the same edit again, which is likelier than a second, different one. */
const REPEAT_COST = 0.7;
const SECOND_EDIT_COST = 1.5;

const touchesOnlyDigits = ({ from, to }: Edit) =>
  [...(from + to)].every((character) => isDigit(character.charCodeAt(0)));

/** Undefined unless one or two different edits, each perhaps repeated, explain `typed`. */
export function typoOf(meant: string, typed: string): Typo | undefined {
  if (Math.abs(meant.length - typed.length) > MAX_LENGTH_CHANGE) return undefined;
  const edits = editScript(
    meant,
    typed,
    Math.min(MAX_EDITS, 1 + (Math.max(meant.length, typed.length) >> 1)),
  );
  if (!edits?.length) return undefined;
  const distinct: Edit[] = [];
  for (const edit of edits) {
    if (distinct.some(({ from, to }) => from === edit.from && to === edit.to)) continue;
    if (distinct.push(edit) > (meant.length > SHORT ? 2 : 1)) return undefined;
  }
  let logP = -REPEAT_COST * (edits.length - distinct.length) - SECOND_EDIT_COST * (distinct.length - 1);
  for (const { to } of distinct)
    logP -= Math.log(TYPO_KINDS * Math.max(1, meant.length) * (to.length === 1 ? KEYS : 1));
  const [{ from, to }] = distinct;
  return {
    logP,
    onlyDigits: distinct.every(touchesOnlyDigits),
    kind: from === '' ? 1 : to === '' ? 0 : 1 + to.length,
  };
}
