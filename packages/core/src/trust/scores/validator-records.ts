import { type Answer, consensus } from '@emend/policy';
import { groupBy } from '@emend/table';
import { Prisma } from '../../generated/client';
import { lookUp } from '../../ledger/look-up';
import type { Transaction } from '../../platform/services/database';
import { type Extent, verdictsIn, writtenIn } from '../dashboards/scope';

/** An answer is right if the consensus bears it out at two to one. So a dispute that nothing settles costs both sides. */
const BORNE_OUT = 2 / 3;

/** A cell's verdicts, oldest first. Tuples, as there may be tens of thousands. */
type Opinions = [
  authorId: string,
  oldValue: string,
  isOldWrong: boolean,
  newValues: string[],
  rightValue: string | null,
][];

/** All the verdicts on the cells that several people have judged, at least one of them within the scope. */
export const opinionsIn = (scope: Extent) => Prisma.sql`(
  SELECT * FROM (
    SELECT v.*, c."authorId", c."createdAt",
           min(c."authorId") OVER cell <> max(c."authorId") OVER cell AND bool_or(${writtenIn(scope)}) OVER cell AS "isCompared"
    FROM ${verdictsIn(
      scope,
      Prisma.sql`EXISTS (SELECT FROM ${lookUp('Verdict', 'v')} other WHERE other.version <> v.version OFFSET 0)`,
    )}
    WINDOW cell AS (PARTITION BY v."columnId", v.row)) AS repeated
  WHERE "isCompared") AS opinions`;

/** By column, its compared cells. As one text, which is several times quicker to read than as many rows. */
const readOpinions = (db: Transaction, scope: Extent) => db.$queryRaw<{ columnId: number; cells: string }[]>`
  SELECT "columnId", json_agg(cell ORDER BY row)::text AS cells FROM (
    SELECT "columnId", row,
           json_agg(json_build_array("authorId", "oldValue", "isOldWrong", "newValues", "rightValue") ORDER BY version) AS cell
    FROM ${opinionsIn(scope)} GROUP BY 1, 2) AS cells GROUP BY 1`;

/** Both of a verdict's questions ask whether a value is right for the cell. These are the answers on each value. */
function answersOn(opinions: Opinions) {
  const answers = opinions.flatMap(([validator, oldValue, isOldWrong, newValues, rightValue]) => [
    { validator, value: oldValue, isYes: !isOldWrong, isReplaced: isOldWrong && rightValue !== null },
    ...newValues.map((value) => ({ validator, value, isYes: value === rightValue, isReplaced: false })),
  ]);
  return groupBy(answers, ({ value }) => value).values();
}

/**
 * The answers that are evidence. A value is overturned if it was passed as right, and since replaced by a repair
 * that someone else validated. That last verdict settles it, and so earns its author nothing.
 */
function evidenceIn(cells: readonly Opinions[]) {
  const answers: (Answer<number, string> & { cell: number })[] = [];
  const settled = new Map<number, boolean>();
  for (const [cell, opinions] of cells.entries()) {
    for (const given of answersOn(opinions)) {
      const last = given[given.length - 1];
      const others = given.filter(({ validator }) => validator !== last.validator);
      if (others.length === 0) continue;
      const item = answers.length;
      const isOverturned = last.isReplaced && others.some(({ isYes }) => isYes);
      if (isOverturned) settled.set(item, false);
      const newest = new Map(
        (isOverturned ? others : given).map(({ validator, isYes }) => [validator, isYes]),
      );
      for (const [validator, isYes] of newest) answers.push({ cell, item, validator, isYes });
    }
  }
  return { answers, settled };
}

/**
 * Each validator's record in each column: the cells that someone else judged too, and those in which all their answers
 * agree with the Dawid–Skene consensus. Dashboards and routing both go by this.
 */
export async function readValidatorRecords(db: Transaction, scope: Extent) {
  return (await readOpinions(db, scope)).flatMap(({ columnId, cells }) => {
    const { answers, settled } = evidenceIn(JSON.parse(cells));
    const { items } = consensus(answers, settled);
    const isRight = ({ item, isYes }: Answer<number, string>) => {
      const chanceOfYes = items.get(item) as number;
      return (isYes ? chanceOfYes : 1 - chanceOfYes) > BORNE_OUT;
    };
    return [...groupBy(answers, ({ validator }) => validator)].map(([userId, own]) => {
      const byCell = [...groupBy(own, ({ cell }) => cell).values()];
      const correct = byCell.filter((inCell) => inCell.every(isRight)).length;
      return { userId, columnId, kind: 'validate' as const, correct, judged: byCell.length };
    });
  });
}
