import { type Groups, sizesOf, valueAt } from '@emend/table';
import { counted, figure } from '@emend/text/words';
import { groupRows, membersOf, refine } from '../groups';
import type { RuleOf } from '../rule';
import { type Columns, describeCells } from '../source';
import { quote } from '../wording';
import { type Breach, rowsWhere } from './scope';

/** A camp is the rows of a group that hold the same right-hand value. */
export interface Camps extends Groups {
  /** A row of each camp. */
  readonly member: Int32Array;
}

export function campsOf(rule: RuleOf<'dependency'>, source: Columns, groups: Groups): Camps {
  const camps = refine(groups, source.column(rule.right));
  return { ...camps, member: membersOf(camps) };
}

/** Each group's two heaviest camps, or -1 where it has fewer. */
export function leadingCamps(groups: Groups, { member, count }: Camps, weights: Uint32Array) {
  const first = new Int32Array(groups.count).fill(-1);
  const second = new Int32Array(groups.count).fill(-1);
  for (let camp = 0; camp < count; camp++) {
    const group = groups.of[member[camp]];
    if (first[group] < 0 || weights[camp] > weights[first[group]]) {
      second[group] = first[group];
      first[group] = camp;
    } else if (second[group] < 0 || weights[camp] > weights[second[group]]) second[group] = camp;
  }
  return { first, second };
}

/** "3 of 4 rows with Zip “1011” say “Oslo”". */
export function describeCamp(
  { left, right }: RuleOf<'dependency'>,
  source: Columns,
  { member, size, groupSize }: { member: number; size: number; groupSize: number },
): string {
  const rows = `${figure(size)} of ${counted(groupSize, 'row')} with ${describeCells(source, left, member)}`;
  return `${rows} ${size === 1 ? 'says' : 'say'} ${quote(valueAt(source.column(right), member))}`;
}

/** Both sides of every row in a group that disagrees are marked. Confidence tells the odd rows from the rest. */
export function checkDependency(rule: RuleOf<'dependency'>, source: Columns, mask: Uint8Array): Breach[] {
  const groups = groupRows(mask, rule.left.map(source.column));
  const camps = campsOf(rule, source, groups);
  const [groupSizes, campSizes] = [sizesOf(groups), sizesOf(camps)];
  const { first, second } = leadingCamps(groups, camps, campSizes);
  return [
    {
      columns: [...rule.left, rule.right],
      marked: rowsWhere(mask, (row) => second[groups.of[row]] >= 0),
      reason(row) {
        const group = groups.of[row];
        const rival = camps.of[row] === first[group] ? second[group] : first[group];
        const camp = { member: camps.member[rival], size: campSizes[rival], groupSize: groupSizes[group] };
        return describeCamp(rule, source, camp);
      },
      confidence(row, column) {
        const dissent = 1 - campSizes[camps.of[row]] / groupSizes[groups.of[row]];
        return column === rule.right ? dissent : dissent / (2 * rule.left.length);
      },
    },
  ];
}
