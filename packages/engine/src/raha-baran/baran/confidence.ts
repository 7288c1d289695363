import { type Column, valueAt } from '@emend/table';
import { memoise } from '../../memoise';
import { clip } from '../../scales';
import type { Candidate } from './candidates';
import { type ChangeKind, isTidying } from './change-kind';
import type { Corrector, Suggestion } from './corrector';
import { type ColumnRecords, shareOf } from './records';
import { oddsOf, type Repair } from './repair';

export interface Verdict {
  readonly kind: ChangeKind;
  /** That the cell is wrong. */
  readonly flag: number;
  /** That it should hold the candidate. */
  readonly proposal: number;
}

/** What is believed of a kind of change before any label. */
interface Belief {
  /** That such a suggestion is right for a wrong cell, where that is more than the corrector's own prior. */
  readonly suggestion: number;
  /** That one labelled correction holds for every cell with the same value. A placeholder may stand for anything. */
  readonly sameValue: number;
  /** By how much the very existence of such a repair raises the odds that the cell is wrong. */
  readonly suspicion: number;
}

const BELIEFS: Record<ChangeKind, Belief> = {
  spaces: { suggestion: 0.9, sameValue: 0.93, suspicion: 20 },
  tidying: { suggestion: 0.6, sameValue: 0.93, suspicion: 4 },
  typo: { suggestion: 0.8, sameValue: 0.8, suspicion: 8 },
  reshape: { suggestion: 0, sameValue: 0.93, suspicion: 1 },
  erase: { suggestion: 0, sameValue: 0.75, suspicion: 1 },
  replace: { suggestion: 0, sameValue: 0.5, suspicion: 1 },
  fill: { suggestion: 0, sameValue: 0.3, suspicion: 1 },
};

/** How many trials a wider record counts as, in judging a narrower one. */
const PRIOR_WEIGHT = 2;
const DEPENDENCY_WEIGHT = 4;
/** An edit that has not been tried on a second value is believed no further, whatever other edits have done. */
const UNTRIED_EDIT = 0.85;
/** That a group's one trusted row is wrong too. */
const LONE_WITNESS = 0.1;
/** A group that backs a value this well is no mere tendency. */
const NEAR_EXACT = 0.85;
/** At this worth, it takes four labels of its kind to make a change of meaning sure. */
const PRECEDENT_WORTH = 2.5;
/** A value that this share of a column holds is half as likely to be wrong as a rare one. */
const COMMONPLACE = 0.05;
/** That a repair is right although it leaves a value out of the house style. Most such are half done. */
const OUT_OF_STYLE = 0.5;
/** How much of AdaBoost's margin enters the log odds against a rival, and against "none of them". */
const RIVAL_WORTH = 0.5;
const OWN_WORTH = 0.3;
const MAX_MARGIN = 2;

/** The cell's text says nothing of the new value, so cells with the same text need not share it. */
const isUnrelated = (kind?: ChangeKind) => kind === 'replace' || kind === 'fill';

const chanceOf = (odds: number) => odds / (1 + odds);

/**
 * Not in Baran, which gives no confidence. Weighs a chosen repair by how its correctors did on the labelled cells
 * that they were blind to, in changes of the same kind.
 */
export function repairJudge(cells: Column, records: ColumnRecords) {
  const recordOf = memoise((corrector: Corrector) =>
    memoise((kind?: ChangeKind) =>
      memoise((edit?: string) => {
        const all = records.trialsOf(corrector);
        const ofKind = all.filter((trial) => trial.kind === kind);
        const alike = ofKind.filter((trial) => trial.edit === edit);
        const narrow = (trials: typeof all, prior: number, weight: number) =>
          shareOf(
            trials.filter(({ wasWrong }) => wasWrong),
            'isHit',
            prior,
            weight,
          );
        if (corrector.kind === 'vicinity') {
          // Right cells test a dependency as well as wrong ones do.
          const overall = shareOf(all, 'isHit', corrector.prior, DEPENDENCY_WEIGHT);
          return { alike, reliability: narrow(all, overall, PRIOR_WEIGHT) };
        }
        const belief = kind && BELIEFS[kind];
        const prior = corrector.repeatsLabels
          ? (belief?.sameValue ?? 0)
          : Math.max(corrector.prior, belief?.suggestion ?? 0);
        const ofCorrector = narrow(ofKind, prior, PRIOR_WEIGHT);
        const isEdit = edit !== undefined && !corrector.repeatsLabels;
        return {
          alike,
          reliability: isEdit ? narrow(alike, Math.min(ofCorrector, UNTRIED_EDIT), 1) : ofCorrector,
        };
      }),
    ),
  );

  function backing(corrector: Corrector, { score, count, edit }: Suggestion, kind?: ChangeKind): number {
    const { reliability } = recordOf(corrector)(kind)(edit);
    if (corrector.repeatsLabels && !isUnrelated(kind)) return score * (1 - (1 - reliability) / count);
    return score * reliability * (corrector.kind === 'vicinity' ? 1 - LONE_WITNESS / count : 1);
  }

  /** That a candidate is right if the cell is wrong, were it the only one. */
  function support(row: number, { value, backers }: Candidate): number {
    const kind = records.kindAt(row, value);
    const byKind = { value: 0, vicinity: 0, domain: 0 };
    for (const [corrector, suggestion] of backers)
      byKind[corrector.kind] = Math.max(byKind[corrector.kind], backing(corrector, suggestion, kind));
    const [first, ...others] = Object.values(byKind).sort((a, b) => b - a);
    // Correctors agree on a column's usual value by chance.
    const news = isUnrelated(kind) ? 1 - records.frequencyOf(value) : 1;
    return 1 - others.reduce((doubt, other) => doubt * (1 - news * other), 1 - first);
  }

  function chanceIfWrong(row: number, { candidate, margin, rivals }: Repair): number {
    const lead = clip(margin, MAX_MARGIN);
    const against = rivals.reduce(
      (sum, rival) =>
        sum + oddsOf(support(row, rival.candidate)) * Math.exp(RIVAL_WORTH * (rival.margin - margin)),
      1,
    );
    return chanceOf((oddsOf(support(row, candidate)) * Math.exp(OWN_WORTH * lead)) / against);
  }

  /** Where every labelled cell with this value took the same correction, that is evidence enough by itself. */
  function chanceByPrecedent(row: number, { value, backers }: Candidate, kind: ChangeKind): number {
    const backer = backers.find(([corrector]) => corrector.repeatsLabels);
    const isUndisputed = backer && records.truthsOf(cells.codes[row]).every((truth) => truth === value);
    return isUndisputed ? backing(...backer, kind) : 0;
  }

  /** The most that can be believed of a change of meaning, by how often the column's labels have made its kind. */
  function ceiling(row: number, { backers }: Candidate, kind: ChangeKind): number {
    // A one-off typo in a near-exact group needs no precedent. A value that recurs may be meant.
    const isWitnessed =
      kind === 'typo' &&
      records.frequencyOf(valueAt(cells, row)) === 0 &&
      backers.some(([each, said]) => each.kind === 'vicinity' && backing(each, said, kind) >= NEAR_EXACT);
    return isTidying(kind) || isWitnessed ? 1 : 1 - 1 / (1.5 + PRECEDENT_WORTH * records.precedentsOf(kind));
  }

  /** The detector's confidence, in the light of the repair and of how often its like would have spoilt a right cell. */
  function chanceWrong(row: number, candidate: Candidate, kind: ChangeKind, flagged: number): number {
    const isUnquestioned = kind === 'replace' && records.truthsOf(cells.codes[row]).length === 0;
    const standing = isUnquestioned ? 1 + records.frequencyOf(valueAt(cells, row)) / COMMONPLACE : 1;
    const suspected = chanceOf((oddsOf(flagged) * BELIEFS[kind].suspicion) / standing);
    const { alike } = recordOf(candidate.corrector)(kind)(candidate.suggestion.edit);
    return Math.min(ceiling(row, candidate, kind), shareOf(alike, 'wasWrong', suspected, PRIOR_WEIGHT));
  }

  /** `flagged` is the detector's confidence. Undefined if the repair is no change, or one that must not be made. */
  return (row: number, repair: Repair, flagged: number): Verdict | undefined => {
    const { candidate } = repair;
    const kind = records.kindAt(row, candidate.value);
    if (!kind) return undefined;
    const isStrayEdit =
      !isTidying(kind) &&
      records.precedentsOf(kind) === 0 &&
      records.isReadable(row) &&
      candidate.backers.every(([corrector]) => corrector.kind === 'value');
    if (isStrayEdit) return undefined;
    const wrong = flagged === 1 ? 1 : chanceWrong(row, candidate, kind, flagged);
    const right = chanceIfWrong(row, repair) * (records.breaksStyle(candidate.value) ? OUT_OF_STYLE : 1);
    const proposal = Math.max(wrong * right, chanceByPrecedent(row, candidate, kind));
    return { kind, flag: Math.max(flagged, proposal), proposal };
  };
}
