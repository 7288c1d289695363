/** With fewer characters to each typo, the result is another word. */
const CHARACTERS_PER_TYPO = 4;

/**
 * By the number of typos: into how many pieces a text is cut, and sets of them to leave out. Whichever pieces the typos
 * spoil, one set has them all. For two, the sets are the lines of the Fano plane: with only seven, each keeps most of
 * the text, and keeps it from both ends, so that a common first name or surname does not bring its bearers together.
 */
const DESIGNS = [
  { pieceCount: 1, leftOut: [[]] },
  { pieceCount: 6, leftOut: [[0], [1], [2], [3], [4], [5]] },
  {
    pieceCount: 7,
    leftOut: [
      [0, 1, 3],
      [1, 2, 4],
      [2, 3, 5],
      [3, 4, 6],
      [0, 4, 5],
      [1, 5, 6],
      [0, 2, 6],
    ],
  },
];

export const reachOf = (length: number, maxTypos: number): number =>
  Math.min(maxTypos, Math.floor(length / CHARACTERS_PER_TYPO));

/** The stretches of a text that another would have to share with it. */
export interface Mask {
  /** Tells this from every other length and set of pieces. */
  readonly id: number;
  /** The start and the end of each stretch, in order. */
  readonly bounds: readonly number[];
}

const RUN = 3;

/** Cuts that give each piece as much variety among `sample`, so that an ending which all share is not a piece by itself. */
function cutsFor(sample: readonly string[], pieceCount: number): number[] {
  const { length } = sample[0];
  const variety = Array.from({ length }, (_, at) => {
    const start = Math.max(0, Math.min(at - 1, length - RUN));
    return new Set(sample.map((text) => text.slice(start, start + RUN))).size;
  });
  const total = variety.reduce((sum, count) => sum + count, 0);
  const cuts = [0];
  for (let at = 0, sum = 0; cuts.length < pieceCount; sum += variety[at++])
    while (
      cuts.length < pieceCount &&
      (at === length || sum + variety[at] / 2 > (total * cuts.length) / pieceCount)
    )
      cuts.push(at);
  return [...cuts, length];
}

/** For texts as long as those of `sample`. Each begins and ends with a stretch, which may be empty. */
export function masksFor(sample: readonly string[], maxTypos: number): Mask[] {
  const { length } = sample[0];
  const { pieceCount, leftOut } = DESIGNS[reachOf(length, maxTypos)];
  const cuts = cutsFor(sample, pieceCount);
  return leftOut.map((pieces, set) => {
    const bounds = [0];
    for (const piece of pieces) {
      // A swap reaches one character into the next piece.
      const [start, end] = [cuts[piece], Math.min(length, cuts[piece + 1] + 1)];
      if (bounds.length > 1 && start <= bounds[bounds.length - 1]) bounds[bounds.length - 1] = end;
      else bounds.push(start, end);
    }
    return { id: 8 * length + set, bounds: [...bounds, length] };
  });
}

/** Where the stretches may lie in a text that is `longer` by so much, after `typos` in the gaps between them. */
export function shiftsOf(bounds: readonly number[], longer: number, typos: number, shift = 0): number[][] {
  const [start, end, ...rest] = bounds;
  const moved = [start + shift, end + shift];
  if (rest.length === 0) return shift === longer ? [moved] : [];
  const found: number[][] = [];
  for (let change = -Math.min(typos, rest[0] - end); change <= typos; change++)
    for (const others of shiftsOf(rest, longer, typos - Math.abs(change), shift + change))
      found.push([...moved, ...others]);
  return found;
}
