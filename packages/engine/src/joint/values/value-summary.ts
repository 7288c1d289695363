import { countCodes, type Table, type Texts, textsOf } from '@emend/table';
import { emptyBits, setBit } from '@emend/table/bit-set';
import { formOf, shapeOf } from '@emend/text';
import { type ColumnSettings, inferType, sampleOf, type TypeName } from '@emend/values';
import { type CharacterModel, Speller, trainCharacterModel } from '../text/character-model';
import { countWords, emptyWordCounts, type WordCounts } from '../text/word-counts';
import { sampleCodes } from './code-sample';
import { FEW_VALUES, fitOf, MISFIT } from './column-fit';
import { describeNulls, type Nulls, nullTest } from './nulls';
import {
  countTraits,
  MAX_MEAN_SURPRISAL,
  type NumberRange,
  rankOf,
  raritiesOf,
  rarityOfTrait,
  type TraitRarities,
  traitRarities,
  usualNumbers,
} from './oddness';

/** What is usual in a column, whatever the labels and the other columns. It grows by two bits for each value. */
export interface ValueSummary extends Nulls {
  readonly type: TypeName;
  /** The chance that one more row would bring a new value (Good, 1953). */
  readonly novelty: number;
  readonly characters: CharacterModel;
  /** The rows that have each of the commonest forms. */
  readonly commonForms: ReadonlyMap<number, number>;
  readonly rarity: Record<'shape' | 'form', TraitRarities> &
    Record<'spelling' | 'character' | 'value', Float32Array>;
  readonly numbers: NumberRange | undefined;
  /** A bit for each code that looks as if it belonged in another column. */
  readonly misfits: Uint32Array;
  /** Only for a long column of mostly different values: see `Screen`. */
  readonly words: WordCounts | undefined;
}

const MAX_FORMS = 200;
const MIN_MISFIT_RARITY = 2;
const SCREENED = { values: 50_000, novelty: 0.3 };
const MAX_WORDS_READ = 1_000_000;

/** From a bounded sample of the values. */
function measureRarity(values: Texts, counts: Uint32Array, rowCount: number) {
  const { codes, rows } = sampleCodes(counts);
  const texts = codes.map((code) => values.at(code));
  const characters = trainCharacterModel(texts);
  const speller = new Speller(characters);
  const [spelling, character]: number[][] = [[], []];
  for (const text of texts) {
    const { perCharacter, peak } = speller.surpriseOf(text);
    spelling.push(rankOf(perCharacter, MAX_MEAN_SURPRISAL));
    character.push(rankOf(peak));
  }
  const forms = countTraits(texts.map(formOf), rows);
  const repeatedForms = [...forms].filter(([, count]) => count > 1).sort((a, b) => b[1] - a[1]);
  const frequency = codes.map((code) => rankOf(Math.log(rowCount / counts[code])));
  return {
    characters,
    commonForms: new Map(repeatedForms.slice(0, MAX_FORMS)),
    rarity: {
      shape: traitRarities(countTraits(texts.map(shapeOf), rows)),
      form: traitRarities(forms),
      spelling: raritiesOf(spelling, rows),
      character: raritiesOf(character, rows),
      value: raritiesOf(frequency, rows),
    },
  };
}

/** The one pass over all the values. */
function readValues(
  values: Texts,
  isNull: (text: string) => boolean,
  isMisfit: (form: number, code: number) => boolean,
  words: WordCounts | undefined,
) {
  const [nulls, misfits] = [emptyBits(values.length), emptyBits(values.length)];
  const stride = Math.ceil(values.length / MAX_WORDS_READ);
  for (let code = 0; code < values.length; code++) {
    const text = values.at(code);
    if (isNull(text)) setBit(nulls, code);
    else if (isMisfit(formOf(text), code)) setBit(misfits, code);
    if (words && code % stride === 0) countWords(words, text);
  }
  return { nulls, misfits };
}

export async function summariseValues(
  table: Table,
  { column, settings }: { column: number; settings?: ColumnSettings },
): Promise<ValueSummary> {
  const { rowCount } = table;
  const own = table.columns[column];
  const [values, counts] = [textsOf(own), countCodes(own)];
  const sample = sampleOf(table.header[column], own);
  const type = settings?.type ?? (await inferType(sample));
  const { characters, commonForms, rarity } = measureRarity(values, counts, rowCount);
  let singletons = 0;
  for (let code = 0; code < counts.length; code++) if (counts[code] === 1) singletons++;
  const novelty = (singletons + 0.5) / (rowCount + 1);
  const usage = { commonForms, counts, novelty };
  const isMisfit = (form: number, code: number) =>
    (values.length <= FEW_VALUES || rarityOfTrait(rarity.form, form) > MIN_MISFIT_RARITY) &&
    fitOf(usage, rowCount, form, code) < MISFIT;
  const isScreened = values.length > SCREENED.values && novelty > SCREENED.novelty;
  const words = isScreened ? emptyWordCounts(values.length) : undefined;
  const { nulls, misfits } = readValues(values, nullTest(sample, type), isMisfit, words);
  const numbers = usualNumbers(own);
  return {
    ...describeNulls(nulls, values, counts),
    type,
    novelty,
    characters,
    commonForms,
    rarity,
    numbers,
    misfits,
    words,
  };
}
