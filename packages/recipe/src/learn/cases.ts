import { type Column, countCodes, groupBy, isBlank, type Proposal, SURE, textsOf } from '@emend/table';
import { isNull, typoOf, variantKey } from '@emend/text';
import { memo, memoWeakly } from '@emend/values';

export type Change = Pick<Proposal, 'row' | 'after' | 'factors' | 'isTidying' | 'groupColumns' | 'twinRow'>;
export type OpenChange = Pick<Proposal, 'row' | 'after' | 'confidence'>;

/** What the decisions on a column say of one of its values. */
export interface Case {
  readonly value: string;
  /** Some row holds it with nothing against it, or it is what a repair wrote. */
  readonly isRight: boolean;
  /** What it has been, or may safely be, changed to. */
  readonly afters: readonly string[];
  /** What it becomes in whichever row it is. */
  readonly target?: string;
  /** The target means the same. */
  readonly isTidying?: boolean;
  /** A way of rewriting values gave the target, and not the knowledge of this one value. */
  readonly isByRule?: boolean;
}

// The keys of factors never change, since their records add up over runs.
const READS_ROW = /^(dependency|equation|reference|trust):|^(lookup|dependencies)$|^claim:\d+:shift$/;
const READS_VALUE = /^(claim|learned):/;
const REWRITES = /^learned:|^claim:\d+:(case|encoding)$/;

/** Many changes share one array of factors. */
const owedBy = memoWeakly((factors: Change['factors']) =>
  memo((keys: RegExp) => factors.some(({ key }) => keys.test(key))),
);

const owes = ({ factors }: Change, keys: RegExp) => owedBy(factors)(keys);

const readsRow = (change: Change) =>
  change.groupColumns !== undefined || change.twinRow !== undefined || owes(change, READS_ROW);

const digitsOf = (text: string) => text.replace(/\D/g, '');

/** One number or date is no misspelling of another, and may be right in the next file. */
export const changesNumber = (before: string, after: string): boolean =>
  digitsOf(before) !== digitsOf(after) && !isNull(after);

/** A person who corrects “1952” to “1954”, or “Paris” to “Lyon”, speaks of that row alone. */
function isRespelling(before: string, after: string): boolean {
  if (isNull(before) || isNull(after)) return isNull(before) && isNull(after);
  if (/\d/.test(before + after)) return false;
  return (
    variantKey(before) === variantKey(after) || (before.length > 4 && typoOf(after, before) !== undefined)
  );
}

function followsFromValue(before: string, change: Change): boolean {
  if (readsRow(change) || (isBlank(before) && !isNull(change.after))) return false;
  if (change.isTidying || owes(change, REWRITES)) return true;
  if (changesNumber(before, change.after)) return false;
  return owes(change, READS_VALUE) || isRespelling(before, change.after);
}

/** Of the values that nothing is said of, so many show what is right in a column, however long. */
const MAX_UNTOUCHED = 250_000;
const NONE: readonly never[] = [];

/** A case for each value that the column holds, before the changes or after them, but for those past that bound. */
export function casesOf(column: Column, accepted: readonly Change[], open: readonly OpenChange[]): Case[] {
  const [texts, counts] = [textsOf(column), countCodes(column)];
  const codeOf = ({ row }: { row: number }) => column.codes[row];
  const [acceptedOf, openOf] = [groupBy(accepted, codeOf), groupBy(open, codeOf)];
  const written = new Set(accepted.map(({ after }) => after));
  const cases: Case[] = [];
  const step = Math.ceil(counts.length / MAX_UNTOUCHED);
  for (let code = 0; code < counts.length; code++) {
    const rows = counts[code];
    const [changes = NONE, waiting = NONE] = [acceptedOf.get(code), openOf.get(code)];
    if (rows === 0 || (code % step !== 0 && changes === NONE && waiting === NONE)) continue;
    const value = texts.at(code);
    const isRight = written.delete(value) || changes.length + waiting.length < rows;
    const sure = waiting.filter(({ confidence }) => confidence >= SURE);
    const afters = isRight ? [] : [...new Set([...changes, ...sure].map(({ after }) => after))];
    const own = changes.filter((change) => followsFromValue(value, change));
    const isAgreed = afters.length === 1 && waiting.every(({ after }) => after === afters[0]);
    if (own.length === 0 || !isAgreed) cases.push({ value, isRight, afters });
    else {
      const isTidying = own.some((change) => change.isTidying);
      const isByRule = own.some((change) => owes(change, REWRITES));
      cases.push({ value, isRight, afters, target: afters[0], isTidying, isByRule });
    }
  }
  for (const value of written) cases.push({ value, isRight: true, afters: [] });
  return cases;
}

/** At most so many, at even steps. */
export function someOf<Item>(items: readonly Item[], most: number): Item[] {
  const step = Math.ceil(items.length / most);
  return items.filter((_, at) => at % step === 0);
}
