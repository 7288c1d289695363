import {
  columnTitle,
  type Factor,
  type Flag,
  isBlank,
  rowsWith,
  type Table,
  textsOf,
  valueAt,
} from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import { counted, groupSays, quote } from '@emend/text';
import { dependencyFactor, referenceFactor } from '../../findings/factors';
import { memoise } from '../../memoise';
import { tallyWithoutBlanks } from '../../profile/groups';
import type { Surroundings } from '../../profile/surroundings';
import { CLARITY_WORTH, type Clue, type ClueInput, chanceOfError, rankClues } from './clues';
import type { Sign } from './strategies/strategy';

const RAHA: Factor = { role: 'detector', key: 'raha', name: 'Raha' };

const likeness = (count: number) => `${counted(count, 'cell')} labelled wrong`;

function describe(sign: Sign, present: boolean, { header }: Table, column: number): string {
  switch (sign.kind) {
    case 'blank':
      return 'Is blank';
    case 'character':
      return `${present ? 'Contains' : 'Does not contain'} ${quote(sign.character)}`;
    case 'non-ascii':
      return 'Contains an accented or special character';
    case 'rare-character':
      return 'Contains a character that is rare in this column';

    case 'rare-value':
      return 'Is a rare value in this column';
    case 'rare-shape':
    case 'rare-trait':
      return 'Is written differently from most of this column';
    case 'far-number':
      return 'Is far from this column’s average';
    case 'far-length':
      return 'Is unusually long or short';
    case 'unlisted':
      return `Is not listed in ${sign.reference}`;
    case 'contradicted':
      return `Disagrees with ${sign.reference}`;
    case 'outvoted':
    case 'conflict':
      return sign.dependent === column
        ? `Is disputed among rows with this ${columnTitle(header, sign.determinant)}`
        : `Occurs with more than one ${columnTitle(header, sign.dependent)}`;
  }
}

function factorsOf(sign: Sign, table: Table): Factor[] {
  if ('reference' in sign) return [RAHA, referenceFactor(sign.reference)];
  return 'determinant' in sign ? [RAHA, dependencyFactor(table, [sign.determinant], sign.dependent)] : [RAHA];
}

/**
 * Words a flag by the clue that best separates the labels, among those that its cell has. Trees fitted to a few
 * labels are sure of nearly everything, so their probability is scaled by how well held-out labels bear that clue out.
 */
export function flagExplainer(table: Table, input: Surroundings & ClueInput) {
  const { column, features, labels, profiles } = input;
  const { codes } = table.columns[column];
  const values = textsOf(table.columns[column]);
  const tally = tallyWithoutBlanks(codes, profiles[column]);
  const wordings = rankClues(input).map((clue) => {
    const sign = features.signs[clue.feature];
    const reason = `${describe(sign, clue.present, table, column)}, like ${likeness(clue.wrongCount)}`;
    let reasonAt = (_row: number) => reason;
    if (sign.kind === 'outvoted') {
      const title = columnTitle(table.header, sign.determinant);
      const verdictOf = memoise((key: number) => {
        const group = rowsWith(profiles[sign.determinant], key);
        const { counts, commonest } = tally.count(group);
        const deciding = [title, valueAt(table.columns[sign.determinant], group[0])] as const;
        return groupSays(counts[commonest], group.length, [deciding], values.at(commonest));
      });
      reasonAt = (row) => verdictOf(table.columns[sign.determinant].codes[row]);
    }
    return { ...clue, reasonAt, factors: factorsOf(sign, table) };
  });
  const wrongCount = labels.filter(({ wrong }) => wrong).length;
  const allWrong = wrongCount === labels.length;
  const chance = allWrong ? chanceOfError(wrongCount, wrongCount) : 0.5;
  const general = {
    chance,
    heldOut: chance,
    reasonAt: () =>
      allWrong
        ? `This column has ${likeness(wrongCount)}, and none labelled right`
        : 'Resembles the cells labelled wrong in this column',
    factors: [RAHA],
  };
  const wordingOf = memoise((vector: number) => {
    const fits = ({ feature, present }: Clue) =>
      hasBit(features.bits, feature, vector * features.width) === present;
    return (allWrong ? undefined : wordings.find(fits)) ?? general;
  });
  // Nothing is plainer than the same value, where it has only ever been labelled wrong.
  const labelled = new Set(labels.map(({ row }) => codes[row]));
  const precedentOf = memoise((code: number) => {
    const same = labels.filter(({ row }) => codes[row] === code);
    if (same.some(({ wrong }) => !wrong)) return null;
    const reason = `Is ${isBlank(values.at(code)) ? 'blank' : quote(values.at(code))}, like ${likeness(same.length)}`;
    return {
      chance: chanceOfError(same.length, same.length),
      reasonAt: () => reason,
      factors: general.factors,
    };
  });
  return (row: number, probability: number): Flag => {
    const wording = wordingOf(features.vectorOfRow[row]);
    const precedent = labelled.has(codes[row]) ? precedentOf(codes[row]) : null;
    const { reasonAt, factors } =
      precedent && precedent.chance >= wording.chance - CLARITY_WORTH ? precedent : wording;
    return {
      row,
      confidence: probability * Math.max(wording.heldOut, precedent?.chance ?? 0),
      reason: reasonAt(row),
      factors,
    };
  };
}
