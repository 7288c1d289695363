import { MONTHS as MONTH_NAMES } from '@emend/text';
import { commonestOf, hintOf } from '../evidence/glance';
import { shareOf } from '../evidence/tally';
import type { ValueType } from '../value-type';
import { calendarForms } from '../vocabularies/calendar-forms';
import { Form, vocabulary } from '../vocabularies/vocabulary';

const HINT = /month|monat|\bmois|\bm[eê]se?\b|maand|m[åa]n[ae]d|miesiąc|kuukausi/;
const WELL_KNOWN =
  /^(jan|feb|sep|o[ck]t|nov|de[cz]|januar[iy]?|february|march|june|july|janvier|enero|janeiro|gennaio|styczeń|tammikuu|ocak|1月|(sept?|set|nov|de[cz])i?emb(er|re|ro)|o[ck]tob(er|re))\.?$/i;

const MONTHS = Array.from({ length: 12 }, (_, month) => month + 1);
const numbers = (digits: number) =>
  new Form(`${digits} digits`, 'code', () =>
    MONTHS.map((month) => [String(month), String(month).padStart(digits, '0')]),
  );
const FORMS = [
  numbers(1),
  numbers(2),
  ...calendarForms(
    'month',
    MONTHS.map((month) => Date.UTC(2024, month - 1)),
    {
      names: MONTH_NAMES,
      otherShort: '2 Febr; 9 Sept',
    },
  ),
];

export const month: ValueType = {
  suits(sample) {
    const values = commonestOf(sample);
    if (values.length < 2) return false;
    const isHinted = HINT.test(hintOf(sample)) && shareOf(values, /^\D{3,}$/) >= 0.03;
    return isHinted || shareOf(values, WELL_KNOWN) >= 0.08;
  },
  open: async (sample) => vocabulary(FORMS, sample),
};
