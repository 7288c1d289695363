import { isDigit } from '@emend/text';

// A rule's examples may all lie in a range that its counter-examples are outside of: a day and a month were only
// ever swapped when the day was at most 12. The attributes that have ranges are a text's length and first few numbers.

export type Ranges = readonly { readonly low: number; readonly high: number }[];

/** One end of a range, past which the rule is known to fail. */
export interface Guard {
  readonly attribute: number;
  readonly direction: number;
  readonly edge: number;
  /** From the edge to the nearest counter-example. */
  gap: number;
  merit: number;
}

const MAX_NUMBERS = 4;
/** Zero often has a meaning of its own, so it is put well apart from one. */
const ZERO = -10;
/** Any range can be drawn around fewer. */
const EXAMPLES_PER_GUARD = 3;
/** One cell just past the edge is more likely an error that its labeller overlooked. */
const MIN_MERIT = 0.2;

function attributesOf(text: string): number[] {
  const attributes = [text.length];
  for (let at = 0; at < text.length && attributes.length <= MAX_NUMBERS; at++) {
    if (!isDigit(text.charCodeAt(at))) continue;
    let amount = 0;
    for (; at < text.length && isDigit(text.charCodeAt(at)); at++)
      amount = 10 * amount + text.charCodeAt(at) - 48;
    attributes.push(amount === 0 ? ZERO : Math.min(amount, Number.MAX_SAFE_INTEGER));
  }
  // How long a word is has nothing to do with whether it is wrong.
  return attributes.length > 1 ? attributes : [];
}

/** The range of each attribute that all the examples have. Empty if they are too few to have one. */
export function rangesOf(examples: readonly string[]): Ranges {
  if (examples.length < EXAMPLES_PER_GUARD) return [];
  const known = examples.map(attributesOf);
  return Array.from({ length: Math.min(...known.map(({ length }) => length)) }, (_, attribute) => {
    const amounts = known.map((attributes) => attributes[attribute]);
    return { low: Math.min(...amounts), high: Math.max(...amounts) };
  });
}

/** The guard that would keep out `text`, on the attribute where it lies furthest outside the ranges. */
function guardAgainst(ranges: Ranges, text: string): Guard | undefined {
  const attributes = attributesOf(text);
  let best: Guard | undefined;
  for (let attribute = 0; attribute < Math.min(ranges.length, attributes.length); attribute++) {
    const { low, high } = ranges[attribute];
    const direction = attributes[attribute] > high ? 1 : -1;
    const edge = direction > 0 ? high : low;
    const gap = direction * (attributes[attribute] - edge);
    const merit = gap / (gap + high - low + 1);
    if (gap > 0 && merit > (best?.merit ?? 0)) best = { attribute, direction, edge, gap, merit };
  }
  return best;
}

/** From 0 to 1: how far outside the ranges a text lies, where no label has tested the rule. */
export const reachOf = (ranges: Ranges, text: string): number =>
  ranges.length === 0 ? 0 : (guardAgainst(ranges, text)?.merit ?? 0);

/** The few guards that keep out most of the counter-examples. */
export function findGuards(
  ranges: Ranges,
  exampleCount: number,
  counterExamples: readonly string[],
): Guard[] {
  const guards: Guard[] = [];
  if (ranges.length === 0) return guards;
  for (const text of counterExamples) {
    const guard = guardAgainst(ranges, text);
    if (!guard) continue;
    const same = guards.find(
      ({ attribute, direction }) => attribute === guard.attribute && direction === guard.direction,
    );
    if (same) {
      same.gap = Math.min(same.gap, guard.gap);
      same.merit += guard.merit;
    } else guards.push(guard);
  }
  return guards
    .filter(({ merit }) => merit >= MIN_MERIT)
    .sort((a, b) => b.merit - a.merit)
    .slice(0, Math.floor(exampleCount / EXAMPLES_PER_GUARD));
}

/** 0 among the examples, rising to 1 at the nearest counter-example. */
export function doubtOf(guards: readonly Guard[], text: string): number {
  if (guards.length === 0) return 0;
  const attributes = attributesOf(text);
  let doubt = 0;
  for (const { attribute, direction, edge, gap } of guards) {
    if (attribute < attributes.length)
      doubt = Math.max(doubt, (direction * (attributes[attribute] - edge)) / gap);
  }
  return doubt;
}
