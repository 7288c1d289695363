import { REAL_DOUBT } from '../evidence/doubt';
import { glanceAt } from '../evidence/glance';
import { shareOf } from '../evidence/tally';
import { memoLast } from '../memo';
import { type ClockStyle, clockStyles, parseClock, type Time, timeOfFraction } from '../times/clock';
import { type ClockLessons, ClockReader, learnClock } from '../times/clock-reader';
import type { Notation, ValueType } from '../value-type';
import { narrow } from '../writing/narrow';

const MAX_LENGTH = 40;
const LIKE_TIME = /^(?:[Kk]lo?\.? ?|午.)?\d\d?(?:[:.h時]| ?[AaPp]| Uhr| h )/;
/** What no other type would be. */
const SURELY_TIME = /^[Kk]l|^午|\d:\d\d|\dh\d\d$|\d時(?!間)|\d ?[ap]\.?m|Uhr/i;
const FRACTION = /^0[.,](\d+)$/;
const DOTTED = /^\d\d?\.(\d\d?)$/;
const MILITARY = /^([01]?\d|2[0-3]),?([0-5]\d)( ?h(?:rs)?)?$/;

export const time: ValueType = {
  suits: (sample) =>
    glanceAt(sample, LIKE_TIME) >= 0.4 && shareOf(sample.values, (text) => SURELY_TIME.test(text)) >= 0.03,

  async open({ values }) {
    // "0.25" is 00:25 among times that have dots, and a quarter of a day elsewhere.
    const hasDots = values.some(({ text }) => /^(?:[1-9]|\d\d)\.\d\d$/.test(text));
    // "7.25" and "7.50" may be hours with decimals, if no time with a dot has other minutes.
    const minutes = values.flatMap(({ text }) => DOTTED.exec(text)?.[1] ?? []);
    const areQuarters =
      minutes.some((each) => each !== '00') && minutes.every((each) => Number(each) % 25 === 0);
    const fractionOf = (text: string) => {
      const decimals = FRACTION.exec(text)?.[1];
      return decimals?.length === 2 && hasDots && text[1] === '.' ? undefined : decimals;
    };
    const parse = (text: string) =>
      text.length > MAX_LENGTH || fractionOf(text)
        ? undefined
        : (parseClock(text) ?? parseClock(narrow(text).replace(MILITARY, '$1:$2')));
    const clocks = values.flatMap(({ text, count }) => {
      const clock = parse(text);
      return clock ? [{ clock, count }] : [];
    });

    const notationOf = memoLast((lessons: ClockLessons): Notation<Time, ClockStyle> => {
      const reader = new ClockReader(clocks, lessons);
      return {
        read(text) {
          const clock = parse(text);
          if (clock && areQuarters && DOTTED.test(text)) return { ...reader.read(clock), doubt: REAL_DOUBT };
          if (clock) return reader.read(clock);
          const decimals = fractionOf(text);
          const time = decimals === undefined ? undefined : timeOfFraction(decimals);
          return time && reader.read({ time, isHalfOpen: false });
        },
        stylesOf(text) {
          const clock = parse(text);
          return clock ? clockStyles(clock).filter((style) => reader.print(clock.time, style) === text) : [];
        },
        print: (time, style) => reader.print(time, style),
      };
    });
    return (corrections) => {
      const lessons: ClockLessons = {};
      for (const { value, truth } of corrections) {
        const [before, after] = [parse(value), parse(truth)];
        if (before && after) learnClock(lessons, before, after);
      }
      return notationOf(lessons);
    };
  },
};
