// What a column's own values say, for the types that have no grammar to go by.
import { isNull } from '@emend/text';
import type { Sample } from '../sample';

export type Values = Sample['values'];

/** A change that the column supports, but that nothing proves. */
export const SLIGHT_DOUBT = 0.03;
/** A change that is only worth suggesting. */
export const REAL_DOUBT = 0.35;
/** With this share of its rows misspelt in some way, a column is not well kept, and its oddities are errors too. */
export const MESSY_SHARE = 0.02;

const GLANCE = 40;
const glances = new WeakMap<Sample, Values>();

export const filledOf = ({ values }: Sample): Values => values.filter(({ text }) => !isNull(text));

/** The commonest filled values: enough to rule most types out. */
export function glanceAt(sample: Sample): Values {
  let glance = glances.get(sample);
  if (!glance) {
    glance = sample.values
      .toSorted((a, b) => b.count - a.count)
      .slice(0, GLANCE)
      .filter(({ text }) => !isNull(text));
    glances.set(sample, glance);
  }
  return glance;
}

export const rowsOf = (values: Values): number => values.reduce((rows, { count }) => rows + count, 0);

/** The share of the rows whose text passes a test. */
export function shareOf(values: Values, test: RegExp | ((text: string) => unknown)): number {
  let passed = 0;
  for (const { text, count } of values) {
    if (typeof test === 'function' ? test(text) : test.test(text)) passed += count;
  }
  return passed && passed / rowsOf(values);
}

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
export const hintOf = ({ header }: Sample): string =>
  header
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_.-]/g, ' ')
    .toLowerCase();

/** Works out each answer for the texts of a sample once, since the search for a style asks many times. */
export function remembered<Answer>(answerFor: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    if (answers.has(text)) return answers.get(text) as Answer;
    const answer = answerFor(text);
    if (answers.size < 1000) answers.set(text, answer);
    return answer;
  };
}
