// A rule's examples may all lie in a range that its counter-examples are outside of: a day and a month were
// only ever swapped when the day was at most 12. A guard is one end of such a range.

export interface Guard {
  readonly attribute: number;
  readonly direction: 1 | -1;
  /** The examples' extreme. */
  readonly edge: number;
  /** From the edge to the nearest counter-example. */
  gap: number;
  merit: number;
}

const MAX_NUMBERS = 4;
/** Any range can be drawn around fewer. */
const EXAMPLES_PER_GUARD = 3;

/** A text's length, then its first few whole numbers. */
function attributesOf(text: string): number[] {
  const attributes = [text.length];
  for (const digits of text.match(/\d+/g) ?? [])
    if (attributes.length <= MAX_NUMBERS) attributes.push(Number(digits));
  return attributes;
}

/** Puts each counter-example down to the attribute on which it lies furthest outside the examples. */
export function findGuards(examples: readonly string[], counterExamples: readonly string[]): Guard[] {
  if (examples.length < EXAMPLES_PER_GUARD || counterExamples.length === 0) return [];
  const known = examples.map(attributesOf);
  const guards: Guard[] = [];
  for (const text of counterExamples) {
    let best: Guard | undefined;
    for (const [attribute, amount] of attributesOf(text).entries()) {
      const amounts = known.map((attributes) => attributes[attribute] ?? Number.NaN);
      const [low, high] = [Math.min(...amounts), Math.max(...amounts)];
      const [direction, edge] = amount > high ? ([1, high] as const) : ([-1, low] as const);
      const gap = direction * (amount - edge);
      const merit = gap / (gap + high - low + 1);
      if (gap > 0 && merit > (best?.merit ?? 0)) best = { attribute, direction, edge, gap, merit };
    }
    if (!best) continue;
    const { attribute, direction, gap, merit } = best;
    const same = guards.find((guard) => guard.attribute === attribute && guard.direction === direction);
    if (same) Object.assign(same, { gap: Math.min(same.gap, gap), merit: same.merit + merit });
    else guards.push(best);
  }
  return guards.sort((a, b) => b.merit - a.merit).slice(0, Math.floor(examples.length / EXAMPLES_PER_GUARD));
}

/** 0 among the examples, rising to 1 at the nearest counter-example. */
export function doubtOf(guards: readonly Guard[], text: string): number {
  if (guards.length === 0) return 0;
  const attributes = attributesOf(text);
  let doubt = 0;
  for (const { attribute, direction, edge, gap } of guards) {
    doubt = Math.max(doubt, (direction * ((attributes[attribute] ?? edge) - edge)) / gap);
  }
  return doubt;
}
