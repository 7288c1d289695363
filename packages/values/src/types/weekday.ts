import { commonestOf, hintOf } from '../evidence/glance';
import { shareOf } from '../evidence/tally';
import type { ValueType } from '../value-type';
import { calendarForms } from '../vocabularies/calendar-forms';
import { vocabulary } from '../vocabularies/vocabulary';

const HINT = /day\b|tag\b|\bjour\b|\bd[ií]a\b|giorno|dag\b|dzień|päivä|曜日/;
const WELL_KNOWN =
  /^(mon|tue|wed|thu|fri|monday|tuesday|friday|montag|freitag|lun(di|es|edì)|vendredi|viernes|(segunda|sexta)(-feira)?|maandag|m[åa]ndag|fredag|piątek|maanantai|di|pazartesi|月曜日)$/i;

/** 1 January 2024 was a Monday. */
const DAYS = Array.from({ length: 7 }, (_, day) => Date.UTC(2024, 0, 1 + day));
const FORMS = calendarForms('weekday', DAYS, {
  names: 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' '),
  otherShort: '2 Tues; 3 Weds; 4 Thur/Thurs',
});

export const weekday: ValueType = {
  suits(sample) {
    const values = commonestOf(sample);
    if (values.length < 2) return false;
    const isHinted = HINT.test(hintOf(sample)) && shareOf(values, /^\D{1,14}$/) >= 0.8;
    return isHinted || shareOf(values, WELL_KNOWN) >= 0.08;
  },
  open: async (sample) => vocabulary(FORMS, sample),
};
