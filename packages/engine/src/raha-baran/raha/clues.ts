import { hasBit } from '@emend/table/bit-set';
import type { ColumnLabel } from '../../labels/column-labels';
import type { Features } from './features';
import type { Sign } from './strategies/strategy';
import { type RuleRecord, strongRules } from './strong-rules';

export interface ClueInput {
  readonly features: Features;
  readonly labels: readonly ColumnLabel[];
  readonly ruleRecord?: RuleRecord;
}

/** A feature that the cells labelled wrong tend to have, or to lack. */
export interface Clue {
  readonly feature: number;
  readonly present: boolean;
  readonly wrongCount: number;
  /** That a cell with the clue is wrong, by the labels that chose the clue, and by labels that had no say in that. */
  readonly chance: number;
  readonly heldOut: number;
}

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
export const CLARITY_WORTH = 0.015;

/** The mean under Jeffreys' prior. */
export const chanceOfError = (wrongCount: number, labelCount: number): number =>
  (wrongCount + 0.5) / (labelCount + 1);

/** A weaker clue would not have got a cell flagged. */
const MIN_TELLING = 0.6;

/**
 * Best first. Among a hundred features, some fit a few labels by luck. So each labelled cell is left out in turn, and
 * judged by the best clue that the others give: a clue is believed as far as those as strong as it were then right.
 */
export function rankClues({ features, labels, ruleRecord }: ClueInput): Clue[] {
  const { signs, bits, width, vectorOfRow } = features;
  const rules = strongRules(features);
  const bestWithout = new Map<ColumnLabel, number>();
  const clues = signs.flatMap((sign, feature) =>
    (sign.kind === 'character' ? [true, false] : [true]).map((present) => {
      const alike = labels.filter(({ row }) => hasBit(bits, feature, vectorOfRow[row] * width) === present);
      const own = { wrongCount: alike.filter(({ wrong }) => wrong).length, labelCount: alike.length };
      const isPooled = !!ruleRecord && rules.includes(feature);
      const { wrongCount, labelCount } = isPooled ? ruleRecord : own;
      const chanceWithout = (wrong: boolean) => chanceOfError(wrongCount - Number(wrong), labelCount - 1);
      for (const label of alike)
        bestWithout.set(label, Math.max(bestWithout.get(label) ?? 0, chanceWithout(label.wrong)));
      const chance = chanceOfError(wrongCount, labelCount);
      const share = present ? sign.share : 1 - sign.share;
      const rank = chance + CLARITY_WORTH * ((present ? CLARITY[sign.kind] : 0) - share);
      return { feature, present, wrongCount, chance, rank, isPooled, strength: chanceWithout(true) };
    }),
  );
  const recordFrom = (strength: number) => {
    const judged = labels.filter((label) => (bestWithout.get(label) ?? 0) >= Math.max(MIN_TELLING, strength));
    return chanceOfError(judged.filter(({ wrong }) => wrong).length, judged.length);
  };
  return clues
    .filter(({ wrongCount, chance }) => wrongCount > 0 && chance >= 0.5)
    .sort((a, b) => b.rank - a.rank)
    .map((clue) => ({
      ...clue,
      // Strong rules are chosen before any label is seen.
      heldOut: clue.isPooled ? clue.chance : Math.min(clue.chance, recordFrom(clue.strength)),
    }));
}
