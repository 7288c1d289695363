import { columnTitle, type Table } from '@emend/table';
import { counted, quote } from '../../phrases';
import type { Lessons } from '../lessons/lessons';
import type { ExplainedCell } from '../model/explain';
import { PRIOR } from '../model/features';

type SharedFeature = keyof typeof PRIOR.shared;
const SHARED_FEATURES = Object.keys(PRIOR.shared) as SharedFeature[];

function phrases(
  table: Table,
  { trust }: Lessons,
  { value, blame }: ExplainedCell,
): Record<SharedFeature, string> {
  const unusualSpelling = 'Is spelled unlike the rest of the column';
  return {
    bias: '',
    isNull: value.text === '' ? 'Is blank' : `${quote(value.text)} stands for a blank`,
    valueBlame: `${quote(value.text)} was wrong in labelled rows`,
    shapeBlame: 'Is written like cells that were labelled wrong',
    characterBlame: `Has ${blame.blamedCharacter ? quote(blame.blamedCharacter) : 'a non-ASCII character'}, like cells that were labelled wrong`,
    poorSource: `Its ${trust && columnTitle(table.header, trust.column)} has often proved wrong`,
    rareShape: 'Few values in the column are written this way',
    rareForm: 'Few values in the column are written this way',
    rareSpelling: unusualSpelling,
    rareCharacter: unusualSpelling,
    outlier: 'Is far from the other numbers in the column',
    rareValue:
      value.count === 1
        ? 'No other row has this value'
        : `Only ${counted(value.count, 'row')} have this value`,
    repeatedKey: `${counted(value.count, 'row')} have this value, in a column where few values repeat`,
    precedent: 'The same value was labelled wrong in a row like this one',
  };
}

/** Why a cell looks wrong when no repair is likely enough to say so: the feature that counts most against it. */
export function describeSuspicion(
  table: Table,
  lessons: Lessons,
  cell: ExplainedCell,
  weights: Float64Array,
): string {
  const { shared, isOutvoted } = cell;
  let strongest = 1;
  for (let at = 2; at < shared.length; at++) {
    if (shared[at] > 0 && weights[at] * shared[at] > weights[strongest] * shared[strongest]) strongest = at;
  }
  const strength = weights[strongest] * shared[strongest];
  if (isOutvoted && strength < 2) {
    const key = lessons.determinants[0].determinant.grouping.columns.map((column) =>
      columnTitle(table.header, column),
    );
    return `Differs from other rows with the same ${key.join(' and ')}`;
  }
  return strength > 0
    ? phrases(table, lessons, cell)[SHARED_FEATURES[strongest]]
    : 'Many labelled cells like it were wrong';
}
