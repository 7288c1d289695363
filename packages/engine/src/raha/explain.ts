import { columnTitle, type Factor, type Flag, isBlank, type Table, textsOf } from '@emend/table';
import { counted, groupSays, quote } from '@emend/text';
import { hasBit } from '../bit-set';
import type { ColumnLabel } from '../column-labels';
import { dependencyFactor, referenceFactor } from '../factors';
import { memoise } from '../memoise';
import { rowsWith } from '../profile/column-profile';
import { tallyWithoutBlanks } from '../profile/groups';
import type { Surroundings } from '../profile/surroundings';
import type { Features } from './features';
import type { Sign } from './strategies/strategy';
import { type RuleRecord, strongRules } from './strong-rules';

const RAHA: Factor = { role: 'detector', key: 'raha', name: 'Raha' };

/** Of signs that fit the labels about equally well, a person learns most from the clearest. */
const CLARITY: Record<Sign['kind'], number> = {
  blank: 9,
  contradicted: 8,
  unlisted: 8,
  outvoted: 7,

  'non-ascii': 5,
  character: 4,
  'rare-character': 4,
  'rare-shape': 3,
  'far-number': 3,
  'rare-value': 2,
  'far-length': 2,
  'rare-trait': 1,
  conflict: 0,
};
const CLARITY_WORTH = 0.015;

/** A feature that the cells labelled wrong tend to have, or to lack. */
interface Clue {
  readonly feature: number;
  readonly present: boolean;
  readonly wrongCount: number;
  /** That a cell with the clue is wrong. */
  readonly chance: number;
}

/** The mean under Jeffreys' prior. */
const chanceOfError = (wrongCount: number, labelCount: number) => (wrongCount + 0.5) / (labelCount + 1);
const likeness = (count: number) => `${counted(count, 'cell')} labelled wrong`;

function rankClues({ features, labels, ruleRecord }: ExplanationInput): Clue[] {
  const { signs, bits, width, vectorOfRow } = features;
  const rules = strongRules(features);
  const clues = signs.flatMap((sign, feature) =>
    (sign.kind === 'character' ? [true, false] : [true]).map((present) => {
      const alike = labels.filter(({ row }) => hasBit(bits, feature, vectorOfRow[row] * width) === present);
      const own = { wrongCount: alike.filter(({ wrong }) => wrong).length, labelCount: alike.length };
      const { wrongCount, labelCount } = ruleRecord && rules.includes(feature) ? ruleRecord : own;
      const chance = chanceOfError(wrongCount, labelCount);
      const share = present ? sign.share : 1 - sign.share;
      const rank = chance + CLARITY_WORTH * ((present ? CLARITY[sign.kind] : 0) - share);
      return { feature, present, wrongCount, chance, rank };
    }),
  );
  return clues
    .filter(({ wrongCount, chance }) => wrongCount > 0 && chance >= 0.5)
    .sort((a, b) => b.rank - a.rank);
}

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

export interface ExplanationInput extends Surroundings {
  readonly features: Features;
  readonly labels: readonly ColumnLabel[];

  readonly ruleRecord?: RuleRecord;
}

/**
 * Words a flag by the clue that best separates the labels, among those that its cell has. Trees fitted to a few
 * labels are sure of nearly everything, so their probability is scaled by how well the labels bear that clue out.
 */
export function flagExplainer(table: Table, input: ExplanationInput) {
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
        return groupSays(counts[commonest], group.length, title, values.at(commonest));
      });
      reasonAt = (row) => verdictOf(table.columns[sign.determinant].codes[row]);
    }
    return { ...clue, reasonAt, factors: factorsOf(sign, table) };
  });
  const wrongCount = labels.filter(({ wrong }) => wrong).length;
  const allWrong = wrongCount === labels.length;
  const general = {
    chance: allWrong ? chanceOfError(wrongCount, wrongCount) : 0.5,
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
  const precedentOf = memoise((code: number) => {
    const same = labels.filter(({ row }) => codes[row] === code);
    if (same.length === 0 || same.some(({ wrong }) => !wrong)) return null;
    const reason = `Is ${isBlank(values.at(code)) ? 'blank' : quote(values.at(code))}, like ${likeness(same.length)}`;
    return {
      chance: chanceOfError(same.length, same.length),
      reasonAt: () => reason,
      factors: general.factors,
    };
  });
  return (row: number, probability: number): Flag => {
    const [wording, precedent] = [wordingOf(features.vectorOfRow[row]), precedentOf(codes[row])];
    const { chance, reasonAt, factors } =
      precedent && precedent.chance >= wording.chance - CLARITY_WORTH ? precedent : wording;
    return { row, confidence: probability * chance, reason: reasonAt(row), factors };
  };
}
