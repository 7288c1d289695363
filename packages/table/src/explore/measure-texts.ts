import { BATCH, Dictionary } from '../dictionary';
import type { TextBytes } from '../text-bytes';
import type { Texts } from '../texts';
import type { Ruler } from './measure';
import { decimalAt, inTextTurns, isDigit, ZERO } from './text-parts';

// A column's own ruler takes microseconds over a value. So in a long dictionary it reads only the first values of each
// kind, and if their bytes alone give the same, the rest of that kind are read from their bytes.

/** A shorter dictionary's values all go to the ruler. */
const FEWEST_GUESSED = 20_000;

type Reader = (part: TextBytes, start: number, end: number, into: Float64Array) => void;

const TRIALS = 16;
const MAX_NUMBER_BYTES = 31;

/** A kind is the plain numbers with one length, sign and place of the point, and with or without a leading zero. */
function numberReader({ measure }: Ruler): Reader {
  /** By kind, how many have agreed, or −1 once one has not. */
  const agreed = new Int8Array(2 ** 12);
  return (part, start, end, into) => {
    const { bytes, starts } = part;
    for (let place = start; place < end; place++) {
      const length = starts[place + 1] - starts[place];
      const guess = length <= MAX_NUMBER_BYTES ? decimalAt(part, place) : Number.NaN;
      if (Number.isNaN(guess) || guess === 0) {
        into[place] = measure(part.at(place));
        continue;
      }
      const sign = Number(guess < 0);
      let point = sign;
      while (point < length && isDigit(bytes[starts[place] + point])) point++;
      const kind = (length << 7) | (point << 2) | (sign << 1) | Number(bytes[starts[place] + sign] === ZERO);
      into[place] = agreed[kind] === TRIALS ? guess : measure(part.at(place));
      if (agreed[kind] >= 0 && agreed[kind] < TRIALS)
        agreed[kind] = into[place] === guess ? agreed[kind] + 1 : -1;
    }
  };
}

const SECONDS_PER_DAY = 86_400;
const [COLON, SPACE, T] = [58, 32, 84];

function twoDigits(bytes: Uint8Array, at: number, limit: number): number {
  const number = 10 * (bytes[at] - ZERO) + bytes[at + 1] - ZERO;
  return isDigit(bytes[at]) && isDigit(bytes[at + 1]) && number < limit ? number : Number.NaN;
}

/** Writes the seconds of a text's `HH:MM` or `HH:MM:SS`, if it has one after a space or a T, and gives where that starts. */
function findTime(
  bytes: Uint8Array,
  start: number,
  end: number,
  seconds: Float64Array,
  index: number,
): number {
  let at = start + 3;
  while (at + 3 <= end && bytes[at] !== COLON) at++;
  const hasSeconds = at + 6 === end && bytes[at + 3] === COLON;
  seconds[index] =
    (at + 3 === end || hasSeconds) && (bytes[at - 3] === SPACE || bytes[at - 3] === T)
      ? 3600 * twoDigits(bytes, at - 2, 24) +
        60 * twoDigits(bytes, at + 1, 60) +
        (hasSeconds ? twoDigits(bytes, at + 4, 60) : 0)
      : Number.NaN;
  return seconds[index] > 0 ? at - 2 : start;
}

/** A kind is the values that differ only in the time of day that they end with. A ruler may count that or leave it out. */
function momentReader({ measure }: Ruler): Reader {
  const kinds = new Dictionary(true);
  const days: { day: number; hasTime: boolean }[] = [];
  const [spans, codes, seconds] = [
    new Uint32Array(2 * BATCH),
    new Uint32Array(BATCH),
    new Float64Array(BATCH),
  ];
  return (part, start, end, into) => {
    const { bytes, starts, view } = part;
    for (let first = start; first < end; first += BATCH) {
      const count = Math.min(BATCH, end - first);
      for (let at = 0; at < count; at++) {
        spans[2 * at] = starts[first + at];
        spans[2 * at + 1] = findTime(bytes, starts[first + at], starts[first + at + 1], seconds, at);
      }
      kinds.encode({ view, starts: spans }, 0, 2, codes.subarray(0, count));
      for (let at = 0; at < count; at++) {
        const time = seconds[at] / SECONDS_PER_DAY;
        const known = days[codes[at]];
        if (time > 0 && known && !Number.isNaN(known.day)) {
          into[first + at] = known.hasTime ? known.day + time : known.day;
          continue;
        }
        const amount = measure(part.at(first + at));
        into[first + at] = amount;
        const day = Math.floor(amount);
        days[codes[at]] ??= {
          day: amount === day || amount === day + time ? day : Number.NaN,
          hasTime: amount !== day,
        };
      }
    }
  };
}

/** Each text's measure. `known` has those of the first. */
export async function measureTexts(texts: Texts, ruler: Ruler, known: Float64Array = new Float64Array()) {
  const measures = new Float64Array(texts.length);
  measures.set(known);
  const isLong = texts.length - known.length >= FEWEST_GUESSED;
  const read = isLong ? (ruler.scale === 'date' ? momentReader : numberReader)(ruler) : undefined;
  await inTextTurns(texts, known.length, (part, start, end, first) => {
    if (read) return read(part, start, end, measures.subarray(first));
    for (let code = first + start; code < first + end; code++) measures[code] = ruler.measure(texts.at(code));
  });
  return measures;
}
