import { type Table, type Texts, textsOf } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import { sharedBytes, sharedFloats, sharedWords } from '@emend/table/shared-memory';
import { formOf, hashOf, plainNumber, shapeOf } from '@emend/text';
import { type ColumnSettings, inferType, sampleOf, type TypeName } from '@emend/values';
import { type ColumnProfile, profileColumn } from '../../profile/column-profile';
import { type CharacterModel, Speller, trainCharacterModel } from '../text/character-model';
import { type DeletionIndex, indexDeletions } from '../text/deletion-index';
import { findNulls, type Nulls } from './nulls';
import { countTraits, outlierScores, rarityOf, traitSurprisals } from './oddness';

/** All that can be said of a column's distinct values without labels or other columns. Arrays are by code. */
export interface ValueProfile extends ColumnProfile, Nulls {
  readonly type: TypeName;
  /** The chance that one more row would bring a new value (Good, 1953). */
  readonly novelty: number;
  readonly characters: CharacterModel;
  /** Under the character model. */
  readonly spellingLogP: Float32Array;
  /** Where the most surprising character is. */
  readonly peaks: Uint8Array;
  readonly shapes: Uint32Array;
  readonly forms: Uint32Array;
  /** The rows that have each of the commonest forms. */
  readonly commonForms: ReadonlyMap<number, number>;
  readonly rarity: Record<'shape' | 'form' | 'spelling' | 'character' | 'value', Float32Array>;
  readonly outlier: Float32Array;
  /** The most frequent values other than nulls, commonest first. */
  readonly frequent: Uint32Array;
  /** The commonest value, if it fills much of the column, or −1. */
  readonly usual: number;
  readonly deletions: DeletionIndex;
  /** An open-addressed table of codes plus one, by `hashOf` their text. */
  readonly lookup: Uint32Array;
  /**
   * The searches for neighbours that have found nothing, so that a later call, on any thread, skips them. Alone in the
   * survey it is written after it is made, but every thread would write the same.
   */
  readonly fruitless: Uint8Array;
}

const MAX_FORMS = 200;
const MAX_FREQUENT = 60;
const FREQUENT_COUNT = 4;
const FREQUENT_SHARE = 1 / 500;
const USUAL_SHARE = 0.2;
/** In nats: no share of rows and no one character is more surprising than this. */
const MAX_SURPRISAL = 32;
const MAX_MEAN_SURPRISAL = 8;

function buildLookup(values: Texts): Uint32Array {
  const lookup = sharedWords(2 ** Math.ceil(Math.log2(2 * values.length + 2)));
  const mask = lookup.length - 1;
  // Hashed ahead, so that the loop below is short enough for its waits for memory to overlap.
  const hashes = new Int32Array(values.length);
  for (let code = 0; code < values.length; code++) hashes[code] = hashOf(values.at(code));
  for (let code = 0; code < values.length; code++) {
    let slot = hashes[code] & mask;
    while (lookup[slot] !== 0) slot = (slot + 1) & mask;
    lookup[slot] = code + 1;
  }
  return lookup;
}

/** The code of `text`, or −1 if the column does not have it. */
export function codeOf({ lookup }: ValueProfile, values: Texts, text: string): number {
  const mask = lookup.length - 1;
  let slot = hashOf(text) & mask;
  while (lookup[slot] !== 0 && values.at(lookup[slot] - 1) !== text) slot = (slot + 1) & mask;
  return lookup[slot] - 1;
}

function describeValues(values: Texts, characters: CharacterModel) {
  const described = {
    shapes: sharedWords(values.length),
    forms: sharedWords(values.length),
    spellingLogP: sharedFloats(values.length),
    peaks: sharedBytes(values.length),
    meanSurprisal: new Float32Array(values.length),
    peakSurprisal: new Float32Array(values.length),
    numbers: new Float64Array(values.length),
  };
  const speller = new Speller(characters);
  for (let code = 0; code < values.length; code++) {
    const text = values.at(code);
    const { logP, perCharacter, peak, peakAt } = speller.surpriseOf(text);
    described.shapes[code] = shapeOf(text);
    described.forms[code] = formOf(text);
    described.spellingLogP[code] = logP;
    described.peaks[code] = peakAt;
    described.meanSurprisal[code] = perCharacter;
    described.peakSurprisal[code] = peak;
    described.numbers[code] = plainNumber(text);
  }
  return described;
}

/** Linear in the rows and in the text of the distinct values. */
export async function profileValues(
  table: Table,
  { column, settings }: { column: number; settings?: ColumnSettings },
): Promise<ValueProfile> {
  const { rowCount } = table;
  const { codes } = table.columns[column];
  const values = textsOf(table.columns[column]);
  const { counts, starts, rows, blanks } = profileColumn(table, { column });
  const sample = sampleOf(table.header[column], table.columns[column]);
  const type = settings?.type ?? (await inferType(sample));
  const { nulls, nullCount, usualNull } = findNulls(values, counts, sample, type);
  const characters = trainCharacterModel(values);
  const { shapes, forms, spellingLogP, peaks, meanSurprisal, peakSurprisal, numbers } = describeValues(
    values,
    characters,
  );

  const repeated: number[] = [];
  const valueSurprisal = new Float32Array(values.length);
  let singletons = 0;
  for (let code = 0; code < values.length; code++) {
    valueSurprisal[code] = Math.log(rowCount / counts[code]);
    if (counts[code] === 1) singletons++;
    else if (counts[code] > 1) repeated.push(code);
  }
  repeated.sort((a, b) => counts[b] - counts[a]);
  const filled = repeated.filter((code) => !hasBit(nulls, code));
  const formCounts = countTraits(forms, counts);
  const minFrequent = Math.max(FREQUENT_COUNT, FREQUENT_SHARE * rowCount);
  const rarity = (scores: Float32Array, maxScore = MAX_SURPRISAL) =>
    rarityOf(scores, maxScore, counts, rowCount);
  // Spread would give each profile a hidden class of its own, and the code that reads them would be compiled for each.
  return {
    counts,
    starts,
    rows,
    blanks,
    type,
    nulls,
    nullCount,
    usualNull,
    novelty: (singletons + 0.5) / (rowCount + 1),
    characters,
    spellingLogP,
    peaks,
    shapes,
    forms,
    commonForms: new Map(
      [...formCounts]
        .filter(([, count]) => count > 1)
        .sort((a, b) => b[1] - a[1])
        .slice(0, MAX_FORMS),
    ),
    rarity: {
      shape: rarity(traitSurprisals(shapes, countTraits(shapes, counts), rowCount)),
      form: rarity(traitSurprisals(forms, formCounts, rowCount)),
      spelling: rarity(meanSurprisal, MAX_MEAN_SURPRISAL),
      character: rarity(peakSurprisal),
      value: rarity(valueSurprisal),
    },
    outlier: outlierScores(numbers, codes),
    frequent: Uint32Array.from(filled.slice(0, MAX_FREQUENT)).filter((code) => counts[code] >= minFrequent),
    usual: repeated.length > 0 && counts[repeated[0]] > USUAL_SHARE * rowCount ? repeated[0] : -1,
    deletions: indexDeletions(values, filled),
    lookup: buildLookup(values),
    fruitless: sharedBytes(values.length),
  };
}
