import { columnTitle, type Table } from '@emend/table';
import { counted, quote } from '@emend/text';
import type { ExplainedCell } from '../model/explained-cell';
import { SHARED } from '../model/features';
import type { Predictor } from '../model/predictor';
import type { Value } from '../values/value';

interface Suspect {
  readonly value: Value;
  readonly blamedCharacter: string;
  /** The titles of the column that groups it and of its source. */
  readonly key: string;
  readonly source: string;
  readonly rule: string | undefined;
}

const oddlyWritten = () => 'Few values in the column are written this way';
const oddlySpelled = () => 'Is spelled unlike the rest of the column';
const blank = ({ value }: Suspect) =>
  value.text === '' ? 'Is blank' : `${quote(value.text)} stands for a blank`;

/** For each feature that can count against a cell. */
const PHRASES: Record<
  Exclude<keyof typeof SHARED.places, 'bias' | 'cleanTable' | 'embedded' | 'confirmed'>,
  (suspect: Suspect) => string
> = {
  isNull: blank,
  rareNull: blank,
  nullCompany: blank,
  stray: () => 'No other row has this value',
  valueBlame: ({ value }) => `${quote(value.text)} was wrong in labelled rows`,
  shapeBlame: () => 'Is written like cells that were labelled wrong',
  characterBlame: ({ blamedCharacter }) =>
    `Has ${blamedCharacter ? quote(blamedCharacter) : 'a non-ASCII character'}, like cells that were labelled wrong`,
  precedent: ({ key }) => `Was labelled wrong in a row with the same ${key}`,
  poorSource: ({ source }) => `Its ${source} has often proved wrong`,
  rareShape: oddlyWritten,
  rareForm: oddlyWritten,
  rareSpelling: oddlySpelled,
  rareCharacter: oddlySpelled,
  rareValue: ({ value }) =>
    value.count === 1 ? 'No other row has this value' : `Only ${counted(value.count, 'row')} have this value`,
  outlier: () => 'Is far from the other numbers in the column',
  repeatedKey: ({ value }) =>
    `${counted(value.count, 'row')} have this value, in a column where few values repeat`,
  scattered: ({ value, key }) =>
    `${quote(value.text)} often disagrees with other rows that have the same ${key}`,
  breaksRule: ({ rule }) => `Breaks a rule: ${rule}`,
  displaced: () => 'The row’s cells are shifted, and this one’s own value is lost',
  clash: () => 'Does not go with the rest of its row',
};

/** In logits. A feature that counts for less says less than being outvoted does. */
const STRONG = 2;

/** Why a cell looks wrong when no repair is likely enough to say so: the feature that counts most against it. */
export function describeSuspicion(
  table: Table,
  { explainer, weights }: Predictor,
  row: number,
  cell: ExplainedCell,
): string {
  const { kept, polls, trust, examples } = explainer.lessons;
  let strongest: keyof typeof PHRASES | undefined;
  let strength = 0;
  for (const name of Object.keys(PHRASES) as (keyof typeof PHRASES)[]) {
    const feature = cell.features[SHARED.places[name]];
    const part = weights[SHARED.places[name]] * feature;
    if (feature > 0 && part > strength) [strongest, strength] = [name, part];
  }
  const key = polls[0]?.determinant.columns.map((column) => columnTitle(table.header, column)).join(' and ');
  if (explainer.isOutvoted && strength < STRONG) return `Differs from other rows with the same ${key}`;
  if (!strongest) return 'Many labelled cells like it were wrong';
  const value = kept.lexicon.inRow(row);
  const { blamedCharacter } = explainer.taughtAbout(value, examples.get(row)).blame;
  return PHRASES[strongest]({
    value,
    blamedCharacter,
    key,
    rule: kept.facts.brokenRule(row)?.name,
    source: trust ? columnTitle(table.header, trust.column) : '',
  });
}
