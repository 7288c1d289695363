import { BATCH, Dictionary } from '../dictionary';
import type { TextBytes } from '../text-bytes';
import type { Texts } from '../texts';
import { viewOf } from '../utf8';
import type { Ruler } from './measure';
import { inTextTurns, isDigit, ZERO } from './text-parts';

// A column's own ruler takes microseconds over a value. So in a long dictionary it reads only the first values of each
// kind, and if their bytes alone give the same, the rest of that kind are read from their bytes.

/** A shorter dictionary's values all go to the ruler. */
const FEWEST_GUESSED = 20_000;

const [NINE, COLON, SPACE, POINT, PLUS, MINUS, T, Z] = [...'9: .+-TZ'].map((sign) => sign.charCodeAt(0));

type Reader = (part: TextBytes, start: number, end: number, into: Float64Array) => void;

const TRIALS = 32;
const MAX_LAYOUT_BYTES = 32;
/** A whole number of so many digits is exact, and so is its quotient by a power of ten, to the last bit. */
const MAX_DIGITS = 15;
/** Digits in groups, with only signs, units and so on around them. */
const ONE_NUMBER = /^\D*\d+(?:[.,'’\s]\d+)*\D*$/;

/** What a kind's digits, read as one whole number, are divided by. NaN unless that just places its last mark as a point. */
function divisorOf(text: string, whole: number, amount: number): number {
  const groups = (ONE_NUMBER.test(text) && text.match(/\d+/g)) || [];
  if (groups.length === 0 || groups.join('').length > MAX_DIGITS) return Number.NaN;
  const power = Number(`1e${groups[groups.length - 1].length}`);
  return [1, -1, power, -power].find((divisor) => whole / divisor === amount) ?? Number.NaN;
}

/** A kind is the values that differ only in their digits, and have as many leading zeros. */
function numberReader({ measure }: Ruler): Reader {
  const kinds = new Dictionary(true);
  const known: { divisor: number; agreed: number }[] = [];
  const layouts = new Uint8Array(BATCH * MAX_LAYOUT_BYTES);
  const batch = { view: viewOf(layouts), starts: new Uint32Array(BATCH + 1) };
  const [codes, wholes] = [new Uint32Array(BATCH), new Float64Array(BATCH)];

  function writeLayout({ bytes, starts }: TextBytes, place: number, index: number): void {
    const end = starts[place + 1] - starts[place] <= MAX_LAYOUT_BYTES ? starts[place + 1] : 0;
    let next = batch.starts[index];
    let whole = 0;
    for (let at = starts[place]; at < end; at++) {
      const byte = bytes[at];
      if (isDigit(byte)) whole = 10 * whole + (byte - ZERO);
      layouts[next++] = isDigit(byte) && whole > 0 ? NINE : byte;
    }
    batch.starts[index + 1] = next;
    wholes[index] = whole;
  }

  return (part, start, end, into) => {
    for (let first = start; first < end; first += BATCH) {
      const count = Math.min(BATCH, end - first);
      for (let at = 0; at < count; at++) writeLayout(part, first + at, at);
      kinds.encode(batch, 0, 1, codes.subarray(0, count));
      for (let at = 0; at < count; at++) {
        const whole = wholes[at];
        const kind = known[codes[at]];
        if (whole > 0 && kind?.agreed === TRIALS) {
          into[first + at] = whole / kind.divisor;
          continue;
        }
        const text = part.at(first + at);
        const amount = measure(text);
        into[first + at] = amount;
        if (!kind) known[codes[at]] = { divisor: divisorOf(text, whole, amount), agreed: 0 };
        else if (whole / kind.divisor === amount) kind.agreed++;
        else kind.divisor = Number.NaN;
      }
    }
  };
}

const SECONDS_PER_DAY = 86_400;

function twoDigits(bytes: Uint8Array, at: number, limit: number): number {
  const number = 10 * (bytes[at] - ZERO) + bytes[at + 1] - ZERO;
  return isDigit(bytes[at]) && isDigit(bytes[at + 1]) && number < limit ? number : Number.NaN;
}

/** Whether nothing follows `from` but what no measure depends on: any decimals of a second, and then a usual time zone. */
function endsTime(bytes: Uint8Array, from: number, end: number, hasSeconds: boolean): boolean {
  let at = from;
  if (hasSeconds && at + 1 < end && bytes[at] === POINT && isDigit(bytes[at + 1]))
    for (at++; at < end && at <= from + 9 && isDigit(bytes[at]); ) at++;
  if (at + 6 !== end) return at === end || (at + 1 === end && bytes[at] === Z);
  const isSigned = bytes[at] === PLUS || bytes[at] === MINUS;
  return (
    isSigned &&
    twoDigits(bytes, at + 1, 13) >= 0 &&
    bytes[at + 3] === COLON &&
    twoDigits(bytes, at + 4, 31) % 30 === 0
  );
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
  const hasSeconds = at + 6 <= end && bytes[at + 3] === COLON;
  const isTime =
    at + 3 <= end &&
    (bytes[at - 3] === SPACE || bytes[at - 3] === T) &&
    endsTime(bytes, at + (hasSeconds ? 6 : 3), end, hasSeconds);
  seconds[index] = isTime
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
