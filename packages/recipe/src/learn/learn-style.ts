import { groupBy } from '@emend/table';
import { isNull, tidySpaces, visibleShapeOf } from '@emend/text';
import { openStyle, type Style } from '../house-style';
import { MAX_STYLE_EXAMPLES, type StepOf } from '../schema';
import { StepError } from '../step-error';
import { type Case, someOf } from './cases';
import { isDamage, type Learnt, type Rewrite, tryOn } from './trial';

/** Of the values to repair, and again of the others. */
const MAX_FITTED = 500;
const MAX_ATTEMPTS = 3 * MAX_STYLE_EXAMPLES;
/** Of examples of one shape that did not help. */
const MAX_FAILURES = 2;
const DAMAGE_COST = 3;

/** Restyling keeps the meaning, so it does no harm to a value whose meaning is wrong. */
const harms = (each: Case, output: string) =>
  isDamage(each, output) && (each.afters.length === 0 || each.isTidying === true);

async function rewriteOf(style: Style): Promise<Rewrite> {
  const restyle = await openStyle(style);
  return (value) => {
    const output = restyle(value);
    return typeof output === 'string' ? output : value;
  };
}

async function fitOf(style: Style, cases: readonly Case[]) {
  const rewrite = await rewriteOf(style);
  let cost = 0;
  const missed = cases.filter((each) => {
    const output = rewrite(each.value);
    const loss = harms(each, output)
      ? DAMAGE_COST
      : Number(each.isTidying === true && output !== each.target);
    cost += loss;
    return loss > 0;
  });
  return { style, cost, missed };
}

/**
 * A type settles what is ambiguous from its column, which the next file may not resemble. So the style takes along the
 * few examples that settle it as here, chosen greedily: each is of the shape with which it still errs most.
 */
async function withExamples(bare: Style, all: readonly Case[]): Promise<Style | undefined> {
  const filled = all.filter(({ value, target = value }) => !isNull(value) && !isNull(target));
  const cases = [true, false].flatMap((isRight) =>
    someOf(
      filled.filter((each) => each.isRight === isRight),
      MAX_FITTED,
    ),
  );
  const shapeOf = ({ value }: Case) => visibleShapeOf(value);
  const fit = (style: Style) => fitOf(style, cases).catch(unwritable);
  const failed: Case[] = [];
  const isWorthTrying = (each: Case) =>
    (each.isRight || each.target !== undefined) &&
    !failed.includes(each) &&
    failed.filter((other) => shapeOf(other) === shapeOf(each)).length < MAX_FAILURES;
  // “radio” does not show how a list is written, but the longest repair may.
  const [longest = bare.style] = cases
    .flatMap(({ target, isTidying }) => (isTidying && target) || [])
    .sort((a, b) => b.length - a.length);
  const [plain, fuller] = await Promise.all([bare.style, longest].map((style) => fit({ ...bare, style })));
  let best = fuller && (!plain || 2 * fuller.cost < plain.cost) ? fuller : plain;
  if (!best) return undefined;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const { examples = [] } = best.style;
    const [worst] = [...groupBy(best.missed.filter(isWorthTrying), shapeOf).values()].sort(
      (a, b) => b.length - a.length,
    );
    if (!worst || examples.length === MAX_STYLE_EXAMPLES) break;
    const { value, target = value } = worst[0];
    const next = await fit({ ...best.style, examples: [...examples, [value, target]] });
    if (next && next.cost < best.cost) best = next;
    else failed.push(worst[0]);
  }
  return best.style;
}

/** With so few values to go by, a type may not know its own style. */
export function unwritable(error: unknown): undefined {
  if (!(error instanceof StepError)) throw error;
}

/** The house style as a step, if the repairs show that it is wanted. */
export async function learnStyle(
  column: string,
  cases: readonly Case[],
  bare: Pick<Style, 'type' | 'style'>,
): Promise<Learnt<StepOf<'style'>> | undefined> {
  const isText = bare.type === 'text';
  const isEvidence = ({ value, target, isTidying }: Case) =>
    isText ? target === tidySpaces(value) : isTidying && target !== tidySpaces(value);
  const least = isText ? 1 : 2;
  if (cases.filter(isEvidence).length < least) return undefined;
  const fitted = isText ? bare : await withExamples(bare, cases);
  if (!fitted) return undefined;
  const { unsafe, repaired } = tryOn(cases, await rewriteOf(fitted), harms);
  // A style that needs so many exceptions would need more in the next file.
  if (repaired.filter(isEvidence).length < Math.max(least, 3 * unsafe.length)) return undefined;
  const style = unsafe.length > 0 ? { ...fitted, except: [...unsafe] } : fitted;
  return { step: { kind: 'style', column, ...style }, rewrite: await rewriteOf(style) };
}
