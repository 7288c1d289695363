// A closed set of things, each with codes and names: countries, states, languages, weekdays and months.
import { foldLetters, isNull, nearWordFinder } from '@emend/text';
import { MESSY_SHARE, REAL_DOUBT, SLIGHT_DOUBT } from '../evidence/doubt';
import { filledOf } from '../evidence/glance';
import { LABEL_ROWS, rowsIn, shareOf, Tally, tallyIn } from '../evidence/tally';
import { memo } from '../memo';
import type { Sample } from '../sample';
import type { Correction, Notation, Reading } from '../value-type';
import { CASINGS, type Casing, cased, casingOf } from '../writing/casing';

const MIN_TYPO_LETTERS = 5;
const MAX_ABBREVIATION = 4;
/** So many rows of a sample are no accident. */
const MIN_HABIT = 3;
const MARKS = /[ .,'’()_-]/;
const SHORT_CODE = /^[a-z]{1,3}$/;

export const keyOf = (text: string): string => {
  const folded = foldLetters(text);
  if (!MARKS.test(folded)) return folded;
  return folded
    .replace(/^the |, the$| \(the\)$/, '')
    .replace(/\bsaint\b/, 'st')
    .replace('&', 'and')
    .split(MARKS)
    .join('');
};

type Spelling = readonly [id: string, text: string | undefined];

/** One way to write all the things: a system of codes, or a language. It is listed only when first asked. */
export class Form {
  private index?: { byKey: Map<string, { id: string; text: string }>; byId: Map<string, string> };

  /** A thing's first spelling is its usual one. Only a `code` or a `short` form has ones of three letters or fewer. */
  constructor(
    readonly name: string,
    readonly kind: 'code' | 'short' | 'name',
    private readonly list: () => readonly Spelling[],
    /** What all its keys match, so that it need not be listed to refuse the others. */
    private readonly script?: RegExp,
  ) {}

  get spellings() {
    if (this.index) return this.index;
    const index: NonNullable<Form['index']> = { byKey: new Map(), byId: new Map() };
    for (const [id, text] of this.list()) {
      if (!text) continue;
      const key = keyOf(text);
      if (!index.byKey.has(key)) index.byKey.set(key, { id, text });
      if (!index.byId.has(id)) index.byId.set(id, text);
    }
    this.index = index;
    return index;
  }

  find(key: string) {
    return this.script?.test(key) === false ? undefined : this.spellings.byKey.get(key);
  }
}

/** "A one/two; B three" lists A as "one" and "two", and B as "three". */
export const spellingsIn = (table: string): Spelling[] =>
  table.split(/;\s*/).flatMap((line) => {
    const [id, ...words] = line.trim().split(' ');
    return words
      .join(' ')
      .split('/')
      .map((text): Spelling => [id, text]);
  });

/** A thing, and how it was written, since a well-kept spelling is kept. One that no form lists has no id. */
interface Named {
  readonly id: string | undefined;
  readonly text: string;
  readonly key: string;
}

interface Style {
  readonly form: string;
  readonly casing: Casing;
}

/** Whether a text is in a casing. Names may differ from the listed ones in accents and punctuation; codes may not. */
function fits(text: string, listed: string, form: Form, casing: Casing): boolean {
  if (text === cased(listed, casing)) return true;
  if (form.kind === 'code' || casingOf(text) !== casing) return false;
  return casing !== 'capital' || (text === cased(text, casing) && casingOf(listed) !== 'upper');
}

/** The forms that the texts need, the most used first. Later ones are not listed unless some text is still unknown. */
function formsUsed(forms: readonly Form[], keys: Tally<string>): Form[] {
  const used = new Tally<Form>();
  let unknown = [...keys.keys()];
  for (const form of forms) {
    if (form.kind === 'name' && unknown.every((key) => SHORT_CODE.test(key))) continue;
    if (unknown.length === 0) break;
    for (const [key, count] of keys) if (form.find(key)) used.add(form, count);
    unknown = unknown.filter((key) => !form.find(key));
  }
  return [...used.keys()].sort((a, b) => used.of(b) - used.of(a));
}

/** Finds what a text names, trying first the forms that the column uses. */
function finder(forms: readonly Form[], used: readonly Form[]) {
  const all = [...new Set([...used, ...forms])];
  const short = all.filter((form) => form.kind !== 'name' || used.includes(form));
  const formOf = (key: string) => (SHORT_CODE.test(key) ? short : all).find((form) => form.find(key));
  let nearWordsOf: ReturnType<typeof nearWordFinder> | undefined;
  const idOf = (key: string) => formOf(key)?.find(key)?.id;
  const typoOf = (key: string) => {
    if (key.length < MIN_TYPO_LETTERS) return undefined;
    const english = forms.filter(({ name }) => name === 'en');
    nearWordsOf ??= nearWordFinder(
      [...english, ...used.slice(0, 1)].flatMap((form) => [...form.spellings.byKey.keys()]),
    );
    const ids = new Set(
      nearWordsOf(key)
        .filter((near) => near.length >= MIN_TYPO_LETTERS)
        .map(idOf),
    );
    return ids.size === 1 ? [...ids][0] : undefined;
  };
  return { formOf, idOf, typoOf };
}

/**
 * Reads any form, and prints a thing as the column itself spells it. One name gives way to another only where the
 * column or its labels show that it should, so "Korea Republic" stays in a column that always has it so.
 */
export function vocabulary(forms: readonly Form[], sample: Sample) {
  const keyFor = memo(keyOf);
  const filled = filledOf(sample);
  const byName = new Map(forms.map((form) => [form.name, form]));

  return (corrections: readonly Correction[]): Notation<Named, Style> => {
    const truths = corrections.flatMap(({ truth }) => (isNull(truth) ? [] : [{ text: truth, count: 1 }]));
    const keys = new Tally<string>();
    for (const { text, count } of [...filled, ...truths]) keys.add(keyFor(text), count);
    const used = formsUsed(forms, keys);
    const { formOf, idOf, typoOf } = finder(forms, used);
    const idFor = (text: string) => idOf(keyFor(text));

    const written = new Map<string | undefined, Tally<string>>();
    for (const { text, count } of filled) tallyIn(written, idFor(text)).add(text, count);
    const unknown = [...(written.get(undefined)?.keys() ?? [])].filter((text) => !typoOf(keyFor(text)));
    written.delete(undefined);
    const isCoded = used[0]?.kind === 'code';
    // Languages share many names, so one that seems foreign among names says little. Nor does a thing's only spelling.
    const strays = filled.filter(({ text, count }) => {
      const form = formOf(keyFor(text));
      const isHabit = count >= MIN_HABIT && count === written.get(idFor(text))?.total;
      return form && form !== used[0] && !isHabit && !(form.kind === 'name' && used[0]?.kind === 'name');
    });
    const isMessy =
      (strays.length >= 2 && rowsIn(strays) >= MESSY_SHARE * rowsIn(filled)) ||
      shareOf(filled, (text) => (written.get(idFor(text))?.top() ?? text) !== text) >= MESSY_SHARE ||
      corrections.some(
        ({ value, truth }) => value !== truth && idFor(truth) && idFor(value) === idFor(truth),
      );
    for (const { text } of truths) if (idFor(text)) tallyIn(written, idFor(text)).add(text, LABEL_ROWS);
    const confirmed = new Set(truths.map(({ text }) => text));

    // Several unknown values among known ones: other things of the kind, or the codes of another system.
    const strangers = new Set(unknown.filter((text) => SHORT_CODE.test(keyFor(text)) === isCoded));
    const strangeShare = shareOf(filled, (text) => strangers.has(text));
    const isOpen =
      strangeShare <= 0.2 && (isCoded ? strangers.size >= 4 && strangeShare >= 0.04 : strangers.size >= 2);
    const doubt = isOpen && isCoded ? REAL_DOUBT : 0;

    function read(text: string): Reading<Named> | undefined {
      const key = keyFor(text);
      const id = idOf(key);
      if (id && (isNull(text) || isNull(key))) {
        // "NA" is Namibia among other codes, or beside its name.
        const isCode = isCoded && used[0].find(key);
        if (text.length !== key.length || !(isCode || written.has(id))) return undefined;
        return { meaning: { id, text, key }, doubt: written.has(id) || text === 'NA' ? doubt : REAL_DOUBT };
      }
      if (id) {
        const isLoner =
          !isMessy &&
          !used[0]?.find(key) &&
          (written.get(id)?.total ?? 0) <= (written.get(id)?.of(text) ?? 0);
        return { meaning: { id, text, key }, doubt: isLoner ? REAL_DOUBT : doubt };
      }
      const meant = confirmed.has(text) ? undefined : typoOf(key);
      if (meant) {
        return { meaning: { id: meant, text, key }, doubt: written.has(meant) ? SLIGHT_DOUBT : REAL_DOUBT };
      }
      const isStranger = isOpen && SHORT_CODE.test(key) === isCoded && !isNull(text) && !/\d/.test(text);
      return isStranger || confirmed.has(text) ? { meaning: { id, text, key } } : undefined;
    }

    function print({ id, text, key }: Named, { form: name, casing }: Style): string | undefined {
      const form = byName.get(name);
      const usual = id && form?.spellings.byId.get(id);
      if (!form || !usual) return undefined;
      const isInStyle = (other: string) => {
        const listed = form.find(keyFor(other));
        return listed?.id === id && fits(other, listed.text, form, casing);
      };
      const seen = written.get(id) ?? new Tally<string>();
      const house = seen.top(isInStyle);
      const rows = house === undefined ? 0 : seen.of(house);
      const isAhead = rows >= 2 && rows > seen.of(text);
      const listed = form.find(key);
      if (listed?.id === id) {
        const mayYield = isAhead && (isMessy || key.length <= MAX_ABBREVIATION) && !confirmed.has(text);
        if (isInStyle(text)) return mayYield ? house : text;
        return house && (mayYield || keyFor(house) === key) ? house : cased(listed.text, casing);
      }
      if (rows >= 2) return house;
      // A well-kept column may always have "DC" among names, or spell a name as another language does.
      const isOtherName = form.kind !== 'code' && formOf(key)?.kind !== 'code';
      if (!isMessy && form === used[0] && (isOtherName || seen.of(text) >= MIN_HABIT)) return undefined;
      return cased(usual, casing);
    }

    function stylesOf(text: string): Style[] {
      const key = keyFor(text);
      const holders = new Set([formOf(key), ...used]);
      return [...holders].flatMap((form) => {
        const listed = form?.find(key);
        if (!form || !listed) return [];
        const casings = form.kind === 'code' ? CASINGS.slice(1) : CASINGS;
        return casings
          .filter((casing) => fits(text, listed.text, form, casing))
          .map((casing) => ({ form: form.name, casing }));
      });
    }

    return { read: memo(read), print, stylesOf };
  };
}
