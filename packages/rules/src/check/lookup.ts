import { type Groups, sizesOf, valueAt } from '@emend/table';
import { listed } from '@emend/text/words';
import { joinRows, sharedCodes } from '../groups';
import type { RuleOf } from '../rule';
import { type Columns, describeCells } from '../source';
import { quote } from '../wording';
import { type Breach, filledRows, rowsWhere } from './scope';

type Lookup = RuleOf<'lookup'>;
type Pair = Lookup['keys'][number];

/** Our rows and the reference's, numbered alike by their keys. A row with a blank in its key is left out. */
export function joinOnKeys(
  rule: Lookup,
  source: Columns,
  mask: Uint8Array,
  reference: Columns,
): [Groups, Groups] {
  const ours = rule.keys.map((pair) => source.column(pair.column));
  const theirs = rule.keys.map((pair) => reference.column(pair.reference));
  const everyRow = new Uint8Array(theirs[0].codes.length).fill(1);
  return joinRows(
    [filledRows(rule, mask, ours), filledRows(rule, everyRow, theirs)],
    ours.map((column, index) => sharedCodes(column, theirs[index])),
  );
}

/** For each key, a reference row that gives a value in this column, or -1; and whether others differ. */
export function answersOf(rule: Lookup, keys: Groups, reference: Columns, pair: Pair) {
  const column = reference.column(pair.reference);
  const filled = filledRows(rule, new Uint8Array(keys.of.length).fill(1), [column]);
  const rowOf = new Int32Array(keys.count).fill(-1);
  const isMixed = new Uint8Array(keys.count);
  keys.of.forEach((key, row) => {
    if (key < 0 || !filled[row]) return;
    if (rowOf[key] < 0) rowOf[key] = row;
    else if (column.codes[row] !== column.codes[rowOf[key]]) isMixed[key] = 1;
  });
  return { rowOf, isMixed };
}

export const describeAnswer = (key: string, answer: string): string =>
  `For ${key}, the reference table says ${quote(answer)}`;

/** Where the reference lists a key twice, either row's value will do. Where it has a blank, any will. */
export function checkLookup(rule: Lookup, source: Columns, mask: Uint8Array, reference: Columns): Breach[] {
  const columns = rule.keys.map(({ column }) => column);
  const [ours, theirs] = joinOnKeys(rule, source, mask, reference);
  const listings = sizesOf(theirs);
  const titles = listed(rule.keys.map((pair) => reference.column(pair.reference).title));
  const unlisted: Breach = {
    columns,
    marked: rowsWhere(mask, (row) => listings[ours.of[row]] === 0),
    reason: (row) =>
      `${describeCells(source, columns, row)} ${columns.length > 1 ? 'are' : 'is'} not listed under ${titles}`,
  };
  const disagreements = rule.agree.map((pair): Breach => {
    const { rowOf, isMixed } = answersOf(rule, theirs, reference, pair);
    const [our, their] = sharedCodes(source.column(pair.column), reference.column(pair.reference));
    const alsoGiven = new Set<string>();
    theirs.of.forEach((key, row) => {
      if (key >= 0 && isMixed[key]) alsoGiven.add(`${key} ${their.codes[row]}`);
    });
    const disagrees = (key: number, code: number) =>
      rowOf[key] >= 0 && code !== their.codes[rowOf[key]] && !alsoGiven.has(`${key} ${code}`);
    const filled = filledRows(rule, mask, [source.column(pair.column)]);
    return {
      columns: [pair.column],
      marked: rowsWhere(filled, (row) => disagrees(ours.of[row], our.codes[row])),
      reason(row) {
        const answer = valueAt(reference.column(pair.reference), rowOf[ours.of[row]]);
        const others = isMixed[ours.of[row]] ? ', among other values' : '';
        return describeAnswer(describeCells(source, columns, row), answer) + others;
      },
    };
  });
  return [unlisted, ...disagreements];
}
