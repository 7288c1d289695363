// What a column's own values say, for the types that have no grammar to go by.
import { isNull } from '@emend/text';
import { memoWeakly } from '../memo';
import type { Sample } from '../sample';
import { shareWhere } from '../tally';

export type Values = Sample['values'];

/** A change that the column supports, but that nothing proves. */
export const SLIGHT_DOUBT = 0.03;
/** A change that is only worth suggesting. */
export const REAL_DOUBT = 0.35;
/** With this share of its rows misspelt in some way, a column is not well kept, and its oddities are errors too. */
export const MESSY_SHARE = 0.02;

const COMMONEST = 40;

const filledAmong = (values: Values): Values => values.filter(({ text }) => !isNull(text));

export const filledOf = memoWeakly(({ values }: Sample) => filledAmong(values));

/** The commonest filled values: enough to rule most types out. */
export const commonestOf = memoWeakly(({ values }: Sample) =>
  filledAmong(values.toSorted((a, b) => b.count - a.count).slice(0, COMMONEST)),
);

/** The share of the rows whose text matches, or gives anything. */
export const shareOf = (values: Values, test: RegExp | ((text: string) => unknown)): number =>
  shareWhere(values, (text) => (typeof test === 'function' ? Boolean(test(text)) : test.test(text)));

/** Counts of things. */
export class Tally<Key> extends Map<Key, number> {
  add(key: Key, count = 1): this {
    return this.set(key, this.of(key) + count);
  }

  of(key: Key): number {
    return this.get(key) ?? 0;
  }

  /** The commonest of those that pass a test, and the first of equals. */
  top(passes: (key: Key) => boolean = () => true): Key | undefined {
    let best: Key | undefined;
    let most = 0;
    for (const [key, count] of this) if (count > most && passes(key)) [best, most] = [key, count];
    return best;
  }

  get total(): number {
    let total = 0;
    for (const count of this.values()) total += count;
    return total;
  }
}

/** The tally of one group, which starts empty. */
export function tallyIn<Group, Key>(groups: Map<Group, Tally<Key>>, group: Group): Tally<Key> {
  const tally = groups.get(group) ?? new Tally<Key>();
  groups.set(group, tally);
  return tally;
}

/** A labelled cell outweighs all the rows of a sample. */
export const LABEL_ROWS = 1000;

/** The header's words in small letters, apart: "homePhone_2" is "home phone 2". */
export const hintOf = memoWeakly(({ header }: Sample) =>
  header
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_.-]/g, ' ')
    .toLowerCase(),
);
