import { openAmounts } from '../amounts/amount-notation';
import { marksIn } from '../amounts/marks';
import { plainMark, spellingsOf } from '../amounts/units';
import { glanceAt } from '../evidence/glance';
import { shareOf } from '../evidence/tally';
import type { ValueType } from '../value-type';

const UNITS = spellingsOf({
  ms: 'ms|msec|millisecond|milliseconds',
  s: '"|″|s|sec|secs|second|seconds|sek|sekunde|sekunden|sekunder|seconde|secondes|seg|segundos|秒',
  min: "'|′|m|mn|min|mins|minute|minutes|minuten|minuter|minutter|minuto|minutos|minuti|分",
  h: 'h|hr|hrs|hour|hours|std|stunde|stunden|heure|heures|hora|horas|ore|uur|tim|timmar|timer|時間',
  d: 'd|day|days|tag|tage|jour|jours|dia|dias|día|días|giorni|dagen|dagar|dager|日',
  wk: 'wk|wks|week|weeks|woche|wochen|semaine|semaines|semana|semanas',
});
const MILLISECONDS: Readonly<Record<string, number>> = {
  ms: 1,
  s: 1000,
  min: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  wk: 604_800_000,
};

/** "1h 45m", "PT45M", or more hours than a clock shows. */
const COMPOUND =
  /^(?:\d+ ?(?:[hd]|min|m(?= ?\d+ ?s)|std|時間)[a-z.]*,? ?\d|PT?\d+[DHMS]|(?:2[5-9]|[3-9]\d|\d{3}):[0-5]\d)/i;
/** Less of a column than this, with one letter for a unit, may be typos. */
const MIN_LETTER_SHARE = 0.02;

const unitOf = (mark: string, isPrefix = false) => (isPrefix ? undefined : UNITS.get(plainMark(mark)));

export const duration: ValueType = {
  scale: 'number',
  suits(sample) {
    const { suffixes, bare } = marksIn(sample);
    if (bare === 1 || glanceAt(sample, /^(?:PT?)?\d/) < 0.5 || glanceAt(sample, /^\d{3}0s$/) > 0)
      return false;
    // By itself, "m" is more often metres, and a prime feet.
    const isNamed = ([mark, share]: readonly [string, number]) =>
      unitOf(mark) && (mark.length > 1 || (!/[mA-Z'′"″]/.test(mark) && share >= MIN_LETTER_SHARE));
    const hasClocks =
      bare >= 0.3 && shareOf(sample.values, (text) => /^\d+:[0-5]\d/.test(text)) >= MIN_LETTER_SHARE;
    return (
      hasClocks ||
      suffixes.some(isNamed) ||
      shareOf(sample.values, (text) => COMPOUND.test(text)) >= MIN_LETTER_SHARE
    );
  },
  open: async (sample) =>
    openAmounts(sample, {
      unitOf,
      convert: (amount, from, to) => (amount * MILLISECONDS[from]) / MILLISECONDS[to],
      kinOf: () => ['min', 'h', 's', 'd', 'ms'],
      hasCompounds: true,
    }),
};
