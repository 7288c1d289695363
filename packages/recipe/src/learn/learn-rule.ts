import { rewriterOf } from '@emend/fixes';
import { groupBy } from '@emend/table';
import { synthesise, visibleShapeOf } from '@emend/text';
import type { StepOf } from '../schema';
import { type Case, someOf } from './cases';
import { type Learnt, tryOn } from './trial';

/** Fewer values than this are better listed. */
const MIN_VALUES = 3;
/** A rule that was right for so many shapes, and wrong for none, has nothing to do with shape. */
const ANY_SHAPE = 5;
const MAX_TEACHERS = 30;
const MAX_TRIED = 8;

/** The rules that the repairs teach, each with a repair that does, and the most often taught first. */
function candidatesOf(repairs: readonly Case[]) {
  const taught = someOf(repairs, MAX_TEACHERS).flatMap(({ value: before, target: after = before }) =>
    synthesise(before, after).map(({ key }) => ({
      kind: 'example' as const,
      examples: [{ before, after }],
      rule: key,
    })),
  );
  return [...groupBy(taught, ({ rule }) => rule).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_TRIED)
    .map(([fix]) => fix);
}

/** The string rule that makes most of the repairs still to be made, kept to the shapes where it damages nothing. */
export function learnRule(column: string, cases: readonly Case[]): Learnt<StepOf<'fix'>> | undefined {
  const trials = candidatesOf(
    cases.filter(({ isByRule, value, target }) => isByRule && value !== target),
  ).map((fix) => {
    const { apply } = rewriterOf(fix);
    return { fix, apply, ...tryOn(cases, apply) };
  });
  const [best] = trials.sort(
    (a, b) => b.repaired.length - a.repaired.length || a.unsafe.length - b.unsafe.length,
  );
  if (!best || best.repaired.length < MIN_VALUES) return undefined;
  const { fix, apply, repaired, unsafe } = best;
  const step = { kind: 'fix' as const, columns: [column], fix };
  const shapes = new Set(repaired.map(({ value }) => visibleShapeOf(value)));
  if (unsafe.length === 0 && shapes.size >= ANY_SHAPE) return { step, rewrite: apply };
  return {
    step: { ...step, where: [{ kind: 'shape', column, values: [...shapes].sort() }] },
    rewrite: (value) => (shapes.has(visibleShapeOf(value)) ? apply(value) : value),
  };
}
