import type { Correction } from '../value-type';
import { type AmountColumn, isSame } from './amount-column';
import { optionFor, settleDecimalMark, shapeOf } from './decimal-mark';
import { type Licence, licenceFor } from './habits';
import { NO_UNIT } from './units';
import { dressOf, valuesOf } from './written-amount';

/** What the labelled cells show. */
export interface Lessons {
  /** Shapes of value, each with the options by which a label is right. */
  readonly decimalMarks: [string, number][];
  readonly units: [string, number][];
  /** The marks and shorthands that were read rightly. */
  readonly confirmed: string[];
  /** The kinds of difference that were corrected. */
  readonly revoked: Licence[];
}

/** More labels of one kind than this tell no more, so the column need not be read again. */
const MAX_LESSONS_ALIKE = 3;
export function learn(column: AmountColumn, corrections: readonly Correction[]): Lessons {
  const lessons: Lessons = { decimalMarks: [], units: [], confirmed: [], revoked: [] };
  const note = <Lesson>(list: Lesson[], lesson: Lesson, most = 1) => {
    if (list.filter((other) => String(other) === String(lesson)).length < most) list.push(lesson);
  };
  for (const { value, truth } of corrections) {
    const before = value === truth ? undefined : column.parse(value);
    const after = before && column.parse(truth);
    if (!before || !after) continue;
    // A right value is in the house style, so it is read as the column's own values are, if they are clear.
    const settled = after.numeral?.isAmbiguous ? settleDecimalMark(after.numeral, column.marks) : undefined;
    const truths = valuesOf(after).filter(
      ({ numeral }) => settled?.doubt !== 0 || numeral?.point === settled.numeral.point,
    );
    const explanations = valuesOf(before).flatMap((from) =>
      truths.flatMap((to) => {
        const [fromShape, toShape] = [column.shapeOf(before, from.value), column.shapeOf(after, to.value)];
        const isBare = before.unit === NO_UNIT;
        const shape = isBare === (after.unit === NO_UNIT) ? undefined : isBare ? fromShape : toShape;
        const fits = (unit: string) =>
          isSame(
            column,
            { value: from.value, unit: before.unit || unit },
            { value: to.value, unit: after.unit || unit },
          );
        const units = shape === undefined ? Number(fits(NO_UNIT)) : column.unsaid.where(shape, fits);
        return units === 0 ? [] : [{ from: from.numeral, to: to.numeral, shape, units }];
      }),
    );
    if (explanations.length === 0) continue;
    note(lessons.confirmed, dressOf(before));
    const [{ from, to, shape, units }] = explanations;
    const licence = from && to && licenceFor(from, to);
    if (licence) note(lessons.revoked, licence);
    // "4,625 kg" is "4625" as grams and as kilograms.
    if (explanations.length > 1) continue;
    if (shape !== undefined) note(lessons.units, [shape, units], MAX_LESSONS_ALIKE);
    for (const [numeral, meant] of [
      [before.numeral, from],
      [after.numeral, to],
    ]) {
      if (!numeral?.isAmbiguous) continue;
      note(
        lessons.decimalMarks,
        [shapeOf(numeral), optionFor(numeral, numeral === meant)],
        MAX_LESSONS_ALIKE,
      );
    }
  }
  return lessons;
}
