export interface Piece {
  readonly start: number;
  readonly text: string;
  /** Set where `text` stands in for characters that would not be seen. */
  readonly name?: string;
}

// Spaces at an end or in a run, any other white space, and control and formatting characters.
const UNSEEN = /^ +| +$| {2,}|[^\S ]|[\p{Cc}\p{Cf}]/gu;

const STAND_INS: Record<string, [text: string, name: string]> = {
  ' ': ['·', 'space'],
  '\t': ['→', 'tab'],
  '\n': ['↵', 'line break'],
  '\r': ['←', 'carriage return'],
  '\u00a0': ['°', 'non-breaking space'],
};

/** Splits a value so that everything in it can be seen. */
export function visiblePieces(value: string): Piece[] {
  const pieces: Piece[] = [];
  let start = 0;
  for (const { 0: unseen, index } of value.matchAll(UNSEEN)) {
    if (index > start) pieces.push({ start, text: value.slice(start, index) });
    const codePoint = `U+${unseen.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
    const [text, name] = STAND_INS[unseen[0]] ?? [codePoint, 'invisible character'];
    pieces.push({ start: index, text: text.repeat([...unseen].length), name });
    start = index + unseen.length;
  }
  if (start < value.length) pieces.push({ start, text: value.slice(start) });
  return pieces;
}
