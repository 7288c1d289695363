import { seededRandom, type Table, valueAt } from '@emend/table';
import type { ColumnLabel } from '../../labels/column-labels';
import { linkReferences, type Reference } from '../../profile/references';
import type { Surroundings } from '../../profile/surroundings';
import { type Instance, margin, trainAdaBoost } from './adaboost';
import { type Candidate, candidateGatherer, reliabilities } from './candidates';
import type { Correction } from './corrections';
import type { Corrector } from './corrector';
import { domainCorrectors } from './domain-correctors';
import { trustedCells } from './trusted-cells';
import { valueCorrectors } from './value-correctors';
import { referenceCorrector, vicinityCorrector } from './vicinity-correctors';

export interface RepairInput extends Surroundings {
  /** All the column's flagged rows. */
  readonly flagged: Uint32Array;
  readonly labels: readonly ColumnLabel[];
  /** This column's, and those that it may learn from. */
  readonly corrections: readonly Correction[];
  readonly references: readonly Reference[];
  readonly seed: number;
}

interface Rated {
  readonly candidate: Candidate;
  /** AdaBoost's. */
  readonly margin: number;
}

export interface Repair extends Rated {
  /** Of the odds of all candidates, and of "none of them". */
  readonly share: number;
  /** The next best. */
  readonly rivals: readonly Rated[];
}

/** Below this, a flag is left without a proposal. */
const MIN_SHARE = 0.3;
const MAX_RIVALS = 3;
/** The weight of a labelled error that is studied with its own edit among the suggestions, against 1 without it. */
const OWN_EDIT_WEIGHT = 0.3;
/** AdaBoost's margin overstates its case on a few labels, so only this much of it enters the log odds. */
const MARGIN_WORTH = 0.3;
/** Keeps a machine's confidence below that of a label. */
const LEAST_DOUBT = 0.001;

export const oddsOf = (chance: number): number => chance / (1 + LEAST_DOUBT - chance);

const neverBlind = () => false;

function buildCorrectors(table: Table, input: RepairInput): Corrector[] {
  const { column, profiles } = input;
  const trusted = trustedCells(table.columns[column], input.flagged, input.labels);
  return [
    ...valueCorrectors(table.columns[column], column, profiles[column].counts, input.corrections),
    ...linkReferences(table, column, input.references).map((link) => referenceCorrector(table, link)),
    ...input.determinants.map((each) => vicinityCorrector(table, each, profiles[each.determinant], trusted)),
    ...domainCorrectors(table.columns[column], trusted, profiles[column]),
  ];
}

/**
 * Baran for one column (Mahdavi and Abedjan, PVLDB 13(11), 2020): learns from the labelled errors which candidates
 * are right, and returns the function that repairs a flagged row, whose answer lasts until its next call.
 * Departures: a labelled error is studied blind to
 * its own label, as an unlabelled cell will be; the most confident candidate wins; and the classifier's verdict is
 * weighed with the correctors' record, so that a column can be repaired before it has labelled errors.
 */
export function trainRepairer(table: Table, input: RepairInput): (row: number) => Repair | undefined {
  const correctors = buildCorrectors(table, input);
  const errors = input.corrections.filter(({ column }) => column === input.column);
  const gather = candidateGatherer(correctors, reliabilities(correctors, errors));
  const instances = errors.flatMap(({ row, before, after }) => {
    const study = (weight: number, isBlind: (corrector: Corrector) => boolean): Instance[] =>
      gather(row, before, isBlind).map(({ value, features }) => ({
        features: [...features],
        positive: value === after,
        weight,
      }));
    const blind = study(1, () => true);
    // An edit seen only once can be learnt only from the cell that showed it.
    return blind.some(({ positive }) => positive)
      ? blind
      : [...blind, ...study(OWN_EDIT_WEIGHT, ({ kind }) => kind !== 'value')];
  });
  const stumps = trainAdaBoost(instances, seededRandom(input.seed, 'stumps', input.column));

  return (row) => {
    const before = valueAt(table.columns[input.column], row);
    let total = 1;
    // The likeliest few, best first.
    const top: (Rated & { odds: number })[] = [];
    for (const candidate of gather(row, before, neverBlind)) {
      const lead = margin(stumps, candidate.features);
      const odds = oddsOf(candidate.support) * Math.exp(MARGIN_WORTH * lead);
      total += odds;
      let place = top.length;
      for (; place > 0 && top[place - 1].odds < odds; place--)
        if (place <= MAX_RIVALS) top[place] = top[place - 1];
      if (place <= MAX_RIVALS) top[place] = { candidate, margin: lead, odds };
    }
    const share = top.length > 0 ? top[0].odds / total : 0;
    return share >= MIN_SHARE
      ? { candidate: top[0].candidate, margin: top[0].margin, share, rivals: top.slice(1) }
      : undefined;
  };
}

/** For each of `rows`, its repair's share of the odds, or 0. */
export function repairConfidences(table: Table, input: RepairInput & { rows: readonly number[] }): number[] {
  const repair = trainRepairer(table, input);
  return input.rows.map((row) => repair(row)?.share ?? 0);
}
