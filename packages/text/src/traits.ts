const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;

export const plainNumber = (text: string): number => (PLAIN_NUMBER.test(text) ? Number(text) : Number.NaN);

export const isDigit = (unit: number): boolean => unit >= 48 && unit <= 57;

/** In ASCII. */
export const isLetter = (unit: number): boolean => (unit | 32) >= 97 && (unit | 32) <= 122;

/** The classes of character that come in runs. Any other character is a class of its own: its code. */
const DIGIT = 128;
const LOWER = 129;
const UPPER = 130;
const FOREIGN = 131;
const CLASSES = Uint8Array.from({ length: 128 }, (_, unit) => {
  if (isDigit(unit)) return DIGIT;
  if (unit >= 97 && unit <= 122) return LOWER;
  return unit >= 65 && unit <= 90 ? UPPER : unit;
});

/** Text with more runs than this is prose, whose exact shape says nothing. */
const MAX_RUNS = 16;
const PROSE = 0;
/** Small enough for V8 to keep unboxed. */
const HASH_MASK = 0x3fffffff;

export const mix = (hash: number, unit: number): number => {
  const product = Math.imul(hash ^ unit, 0x9e3779b1);
  return product ^ (product >>> 15);
};

function hashRuns(text: string, withDigitCounts: boolean): number {
  let hash = 1;
  let runs = 0;
  let previous = -1;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const kind = unit < 128 ? CLASSES[unit] : FOREIGN;
    if (kind !== previous || kind < DIGIT) {
      if (++runs > MAX_RUNS) return PROSE;
      hash = mix(hash, withDigitCounts && unit === 48 ? unit : kind);
    } else if (withDigitCounts && kind === DIGIT) hash = mix(hash, kind);
    previous = kind;
  }
  return hash & HASH_MASK;
}

/** A hash of the runs of digits, small letters, capitals and non-ASCII: "Flat 12b" and "Room 3a" share a shape. */
export const shapeOf = (text: string): number => hashRuns(text, false);

/** The shape, with the length of each run of digits and whether it starts with 0. */
export const formOf = (text: string): number => hashRuns(text, true);

export function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return mix(hash, text.length);
}

const NOT_ASCII = /[^\0-\x7f]/;
export const isForeign = (text: string): boolean => NOT_ASCII.test(text);
