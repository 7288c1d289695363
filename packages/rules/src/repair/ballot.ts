import { sizesOf, valueAt } from '@emend/table';
import { campsOf, describeCamp, leadingCamps } from '../check/dependency';
import { filledRows, rowsMeeting } from '../check/scope';
import { groupRows } from '../groups';
import type { RuleOf } from '../rule';
import type { Columns } from '../source';
import type { RepairScope } from './repair';

/** A confirmed cell outvotes two that nobody has looked at. */
const CONFIRMED_WEIGHT = 3;

/** What one dependency makes of its right-hand column, as the table stands. */
export interface Ballot {
  /** The code of the value that should replace the row's, or -1 to leave it. */
  wish(row: number): number;
  /** Whether giving the row this code would set it against its group. */
  objects(row: number, code: number): boolean;
  /** The case for a row's wish. */
  argue(row: number): { after: string; reason: string; confidence: number };
}

export function holdBallot(rule: RuleOf<'dependency'>, source: Columns, scope: RepairScope): Ballot {
  const right = source.column(rule.right);
  const keyed = filledRows(rule, rowsMeeting(rule, source), rule.left.map(source.column));
  const groups = groupRows(keyed, rule.left.map(source.column));
  const votes = filledRows(rule, keyed, [right]);
  const voters = { of: groups.of.map((group, row) => (votes[row] ? group : -1)), count: groups.count };
  const camps = campsOf(rule, source, voters);
  const [groupSizes, campSizes] = [sizesOf(voters), sizesOf(camps)];
  const [groupWeights, weights] = [groupSizes.slice(), campSizes.slice()];
  for (let row = 0; row < votes.length; row++) {
    if (!votes[row] || !scope.isConfirmed?.(row, rule.right)) continue;
    weights[camps.of[row]] += CONFIRMED_WEIGHT - 1;
    groupWeights[groups.of[row]] += CONFIRMED_WEIGHT - 1;
  }
  const { first, second } = leadingCamps(groups, camps, weights);
  const winners = first.map((camp, group) =>
    second[group] >= 0 && weights[second[group]] === weights[camp] ? -1 : camp,
  );
  const winnerFor = (row: number) => (keyed[row] ? winners[groups.of[row]] : -1);
  const codeOf = (camp: number) => right.codes[camps.member[camp]];
  const hasConfirmed = (camp: number) => weights[camp] > campSizes[camp];
  return {
    wish(row) {
      const [winner, own] = [winnerFor(row), camps.of[row]];
      const isKept = votes[row] ? own === winner || hasConfirmed(own) : rule.blanks === 'skip';
      return winner < 0 || isKept ? -1 : codeOf(winner);
    },
    objects(row, code) {
      const winner = winnerFor(row);
      const isAlone = winner === camps.of[row] && campSizes[winner] === 1;
      return winner >= 0 && !isAlone && codeOf(winner) !== code;
    },
    argue(row) {
      const [winner, group] = [winnerFor(row), groups.of[row]];
      const blank = 1 - votes[row];
      const camp = {
        member: camps.member[winner],
        size: campSizes[winner],
        groupSize: groupSizes[group] + blank,
      };
      return {
        after: valueAt(right, camp.member),
        reason: describeCamp(rule, source, camp) + (hasConfirmed(winner) ? ', which has been confirmed' : ''),
        confidence: weights[winner] / (groupWeights[group] + blank),
      };
    },
  };
}
