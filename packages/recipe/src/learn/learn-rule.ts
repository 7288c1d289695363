import { rewriterOf } from '@emend/fixes';
import { groupBy } from '@emend/table';
import { type StringRule, synthesise, visibleShapeOf } from '@emend/text';
import type { StepOf } from '../schema';
import { type Case, someOf } from './cases';
import { type Learnt, tryOn } from './trial';

/** Fewer values than this are better listed. */
const MIN_VALUES = 3;
/** A rule that was right for so many shapes, and wrong for none, has nothing to do with shape. */
const ANY_SHAPE = 5;
const MAX_TEACHERS = 30;
const MAX_TRIED = 12;

const UNIT = /\p{L}+|[\p{S}%]/gu;

/** It would take “3.5 lb” for 3,500 because “3.5 kg” was, and no guard by shape can tell the two apart. */
function ignoresUnits({ apply }: StringRule, before: string, after: string): boolean {
  const other = before.replace(UNIT, 'zq');
  return /\d/.test(after) && other !== before && apply(other) === after;
}

/** The rules that the repairs teach, each with a repair that does, and the most often taught first. */
function candidatesOf(repairs: readonly Case[]) {
  const taught = someOf(repairs, MAX_TEACHERS).flatMap(({ value: before, target: after = before }) =>
    synthesise(before, after)
      .filter((rule) => !ignoresUnits(rule, before, after))
      .map(({ key }) => ({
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

function tryRule(fix: ReturnType<typeof candidatesOf>[number], cases: readonly Case[]) {
  const { apply } = rewriterOf(fix);
  const { repaired, unsafe } = tryOn(cases, apply);
  // Once it has been wrong somewhere, a value or two do not show that their shape is safe.
  const byShape = [...groupBy(repaired, ({ value }) => visibleShapeOf(value))].filter(
    ([, alike]) => unsafe.length === 0 || alike.length >= MIN_VALUES,
  );
  // “613” to “613” leaves open whether “013” keeps its zero. Other things being equal, it should.
  const zeroed = apply(fix.examples[0].before.replace(/\d(?=\d)/g, '0'));
  return {
    fix,
    apply,
    shapes: byShape.map(([shape]) => shape).sort(),
    count: byShape.reduce((sum, [, alike]) => sum + alike.length, 0),
    isSafe: unsafe.length === 0,
    zeros: zeroed.split('0').length,
  };
}

/** The string rule that makes most of the repairs still to be made, kept to the shapes where it damages nothing. */
export function learnRule(column: string, cases: readonly Case[]): Learnt<StepOf<'fix'>> | undefined {
  const teachers = cases.filter(
    ({ isByRule, isTidying, target }) => target !== undefined && (isByRule || isTidying),
  );
  const [best] = candidatesOf(teachers)
    .map((fix) => tryRule(fix, cases))
    .filter(({ count }) => count >= MIN_VALUES)
    .sort((a, b) => Number(b.isSafe) - Number(a.isSafe) || b.count - a.count || b.zeros - a.zeros);
  if (!best) return undefined;
  const { fix, apply, shapes, isSafe } = best;
  const step = { kind: 'fix' as const, columns: [column], fix };
  if (isSafe && shapes.length >= ANY_SHAPE) return { step, rewrite: apply };
  const allowed = new Set(shapes);
  return {
    step: { ...step, where: [{ kind: 'shape', column, values: shapes }] },
    rewrite: (value) => (allowed.has(visibleShapeOf(value)) ? apply(value) : value),
  };
}
