import { MONTHS, unaccented } from '@emend/text';
import { CASINGS, cased } from '../writing/casing';

const LOCALES = ['de', 'fr', 'es', 'pt', 'it', 'nl', 'sv', 'da', 'nb', 'ja', 'fi', 'pl', 'cs', 'tr', 'ru'];

const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

const keyOf = (word: string) => word.toLowerCase().replace('.', '');
const shortened = (names: readonly string[], dot: string) =>
  names.map((name) => (name.length > 3 ? name.slice(0, 3) + dot : name));

/** The names of the months, or of the weekdays from Sunday, in each language and length that has been loaded. */
class Names {
  private readonly lists: (readonly string[])[] = [];
  private readonly places = new Map<string, number>();

  add(list: readonly string[]): void {
    // Some languages number their months.
    if (list.some((name) => /\d/.test(name))) return;
    this.lists.push(list);
    for (const [place, name] of list.entries()) {
      for (const key of [keyOf(name), unaccented(keyOf(name))]) {
        if (!this.places.has(key)) this.places.set(key, place);
      }
    }
  }

  /** From 0. Languages are loaded one by one, until one has the word. */
  placeOf(word: string): number | undefined {
    const key = keyOf(word);
    while (!this.places.has(key) && loadNextLanguage());
    return this.places.get(key);
  }

  /** Each full list that has a word, spelt as it is. */
  listsWith(word: string): (readonly string[])[] {
    const place = this.placeOf(word) ?? -1;
    const lists = this.lists
      .filter((list) => keyOf(list[place] ?? '') === keyOf(word))
      .flatMap((list) => [list, list.map((name) => name.replace('.', ''))])
      .flatMap((list) => [list, ...CASINGS.map((casing) => list.map((name) => cased(name, casing)))])
      .filter((list) => list[place] === word);
    return [...new Map(lists.map((list) => [list.join(), list])).values()];
  }
}

export const months = new Names();
export const weekdays = new Names();

// English is written out, since the first use of Intl is slow.
for (const list of [MONTHS, shortened(MONTHS, ''), shortened(MONTHS, '.')]) months.add(list);
months.add(shortened(MONTHS, '').with(8, 'Sept'));
months.add(MONTHS.map((name, at) => (at > 1 && at < 7 ? name : `${name.slice(0, at === 8 ? 4 : 3)}.`)));
for (const list of [WEEKDAYS, shortened(WEEKDAYS, ''), shortened(WEEKDAYS, '.')]) weekdays.add(list);
weekdays.add(['Sun', 'Mon', 'Tues', 'Weds', 'Thurs', 'Fri', 'Sat']);

const waiting = [...LOCALES];

function loadNextLanguage(): boolean {
  const locale = waiting.shift();
  if (locale === undefined) return false;
  for (const length of ['long', 'short'] as const) {
    const format = new Intl.DateTimeFormat(locale, {
      weekday: length,
      day: 'numeric',
      month: length,
      timeZone: 'UTC',
    });
    const [monthNames, weekdayNames]: string[][] = [[], []];
    // The first days of a year's months fall on every weekday.
    for (let month = 0; month < 12; month++) {
      const date = new Date(Date.UTC(2021, month));
      for (const { type, value } of format.formatToParts(date)) {
        if (type === 'month') monthNames[month] = value;
        if (type === 'weekday') weekdayNames[date.getUTCDay()] = value;
      }
    }
    months.add(monthNames);
    weekdays.add(weekdayNames);
    if (length === 'short' || locale !== 'de') continue;
    // German programs cut the months to three letters.
    for (const march of ['Mär', 'Mrz']) months.add(shortened(monthNames, '').with(2, march));
  }
  return true;
}
