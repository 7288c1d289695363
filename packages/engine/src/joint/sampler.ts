import { type LabelledRow, type Random, sampleIndexes, seededRandom, type Table } from '@emend/table';
import { columnsInRound } from '../width';
import { CLAIM_KINDS, type ClaimKind } from './claims/claim';
import { countNulls } from './context/null-partners';
import { learn } from './model/learn';
import type { Prediction, Predictor } from './model/predictor';
import type { SamplingPool } from './sampling-pool';
import type { Survey } from './survey';
import { workspaceFor } from './workspace';

/** Cells of a column that one label would say much the same about. */
class Cluster {
  loss = 0;
  squaredLoss = 0;
  asked = 0;

  /** `isOneValue` if it is all the cells with one value, whose number is known and need not be estimated. */
  constructor(readonly isOneValue: boolean) {}

  /** The expected mistakes that a label of one of its cells stands for, and that no label covers yet. */
  worth(loss: number): number {
    return (
      (this.loss * Math.min(1, (loss * this.loss) / this.squaredLoss)) / ((1 + this.asked) * (1 + this.asked))
    );
  }
}

/** Finds systematic errors: a large cluster that looks fine but has never been labelled gets asked about. */
const MIN_LOSS = 0.01;
/** To spoil a cell is worse than to miss one, so a style that is about to be written is checked once. */
const UNTRIED_LOSS = 0.3;
/** A row that was picked for looking wrong stands for fewer rows than one drawn at random. */
const SUSPICIOUS_WEIGHT = 0.6;
/** What a cell of a group of variants counts for, at least, against a row drawn at random. */
const MIN_VALUE_WEIGHT = 0.15;
/** What an error of a kind that no label has shown yet counts for. */
const CURIOSITY = 0.5;
const MIN_CLAIMED = 0.1;
const SUSPECT = 0.1;
const FAR_FROM_EXAMPLES = 0.2;
const JITTER = 0.2;
/** A cell that starts below this, and that no label speaks against, is not worth predicting again in each round. */
const QUIET = 0.005;
const NOTHING_WRONG: Prediction = {
  error: 0,
  heldBack: 0,
  repair: undefined,
  confidence: 0,
  repairClaim: undefined,
  flagClaim: undefined,
  isOutvoted: false,
  dissent: undefined,
};

const MARK = {
  blamed: 1,
  outvoted: 2,
  foreign: 4,
  suspect: 8,
  contestedRule: 16,
  clearRule: 32,
  nullInCompany: 64,
  all: 127,
};

/** The pool's cells of one column, clustered by their form and by what is held against them. */
class ColumnClusters {
  readonly clusters: Cluster[] = [];
  readonly losses: Float64Array;
  private readonly byKey = new Map<number | ClaimKind, Cluster>();

  constructor(
    private readonly predictor: Predictor,
    { rows, randomCount }: SamplingPool,
    priorErrors: Float32Array,
    taken: ReadonlySet<number>,
  ) {
    this.losses = new Float64Array(rows.length);
    const { isStyleUntried } = predictor.explainer.lessons.claims;
    const valueWeight = Math.max(
      MIN_VALUE_WEIGHT,
      randomCount / predictor.explainer.lessons.kept.lexicon.codes.length,
    );
    for (let place = 0; place < rows.length; place++) {
      const prediction = this.predict(rows[place], priorErrors[place]);
      const cluster = this.clusterOf(rows[place], prediction);
      this.clusters.push(cluster);
      if (taken.has(rows[place])) {
        cluster.asked++;
        continue;
      }
      // The chance that what would be done with the cell now is a mistake.
      const { error, heldBack, confidence, repairClaim } = prediction;
      const least = isStyleUntried && repairClaim?.kind === 'format' ? UNTRIED_LOSS : MIN_LOSS;
      const loss = Math.max(least, 1 - Math.max(1 - error - CURIOSITY * heldBack, confidence));
      this.losses[place] = loss;
      if (cluster.isOneValue) {
        const { count } = predictor.explainer.lessons.kept.lexicon.inRow(rows[place]);
        cluster.loss = Math.max(cluster.loss, valueWeight * count * loss);
        cluster.squaredLoss = cluster.loss * loss;
        continue;
      }
      const weight = place < randomCount ? 1 : SUSPICIOUS_WEIGHT;
      cluster.loss += weight * loss;
      cluster.squaredLoss += weight * loss * loss;
    }
  }

  private predict(row: number, priorError: number): Prediction {
    const { explainer } = this.predictor;
    const { kept, trust, examples, blame, rules, claims } = explainer.lessons;
    if (priorError >= QUIET || trust || examples.get(row)?.verdict === 'wrong')
      return this.predictor.predict(row);
    if (claims.about(row, kept.lexicon.inRow(row), undefined).length > 0) return this.predictor.predict(row);
    if (blame.isEmpty && rules.isEmpty) return NOTHING_WRONG;
    const taught = explainer.taughtAbout(kept.lexicon.inRow(row));
    const isAccused =
      taught.outputs.length > 0 ||
      Math.max(taught.blame.value, taught.blame.shape, taught.blame.character) > 0;
    return isAccused ? this.predictor.predict(row) : NOTHING_WRONG;
  }

  private clusterOf(row: number, prediction: Prediction): Cluster {
    const { explainer } = this.predictor;
    const { kept, examples, claims } = explainer.lessons;
    const value = kept.lexicon.inRow(row);
    let marks = value.isForeign ? MARK.foreign : 0;
    if (prediction !== NOTHING_WRONG) {
      const { blame, outputs } = explainer.taughtAbout(value, examples.get(row));
      if (blame.value > 0) marks |= MARK.blamed;
      if (value.isNull && countNulls(kept.nullPartners, row) > 0) marks |= MARK.nullInCompany;
      if (prediction.isOutvoted) marks |= MARK.outvoted;
      if (prediction.error + prediction.heldBack > SUSPECT) marks |= MARK.suspect;
      for (let at = 0; at < outputs.length; at++) {
        const { odds, contested, reach } = outputs[at];
        if (odds > 0)
          marks |= contested > 0 || reach > FAR_FROM_EXAMPLES ? MARK.contestedRule : MARK.clearRule;
      }
    }
    const claim = prediction === NOTHING_WRONG ? undefined : claims.about(row, value, examples.get(row))[0];
    if (claim && claim.text !== undefined && claim.kind !== 'format') {
      const isOneValue = CLAIM_KINDS[claim.kind].isByValue && value.count > 1;
      if (isOneValue) return this.clusterAt(-1 - value.code, true);
      if (claim.chance > MIN_CLAIMED) return this.clusterAt(claim.kind, false);
    }
    // Outvoted and non-ASCII cells are too few to be split by form as well.
    const isFew = marks & (MARK.outvoted | MARK.foreign);
    return this.clusterAt(isFew ? marks : (value.look.form & ~MARK.all) | marks, false);
  }

  private clusterAt(key: number | ClaimKind, isOneValue: boolean): Cluster {
    const cluster = this.byKey.get(key) ?? new Cluster(isOneValue);
    this.byKey.set(key, cluster);
    return cluster;
  }
}

/** The place in the pool of the row that is worth most, or −1 if all are taken. */
function bestPlace(
  columns: readonly ColumnClusters[],
  rows: readonly number[],
  taken: ReadonlySet<number>,
  random: Random,
): number {
  let best = -1;
  let bestWorth = -1;
  for (let place = 0; place < rows.length; place++) {
    if (taken.has(rows[place])) continue;
    let worth = 0;
    for (let column = 0; column < columns.length; column++)
      worth += columns[column].clusters[place].worth(columns[column].losses[place]);
    worth *= 1 + JITTER * random();
    if (worth <= bestWorth) continue;
    best = place;
    bestWorth = worth;
  }
  return best;
}

/**
 * The columns that the next rows are chosen by. Those that look or have proved dirty are the likeliest.
 * Each column's luck is the same in every round, so that most stay, and what was worked out for them serves again.
 */
export function surveyOfRound(
  survey: Survey,
  pool: SamplingPool,
  labels: readonly LabelledRow[],
  seed: number,
): Survey {
  const stakes = survey.map(({ column, settings }) => {
    if (settings?.mode === 'leave-alone') return 0;
    const suspected = pool.priorErrors[column].reduce((sum, error) => sum + error, 0) / pool.rows.length;
    const corrected = labels.filter(({ cells }) => cells[column].kind === 'corrected').length;
    return MIN_LOSS + suspected + corrected / (1 + labels.length);
  });
  return columnsInRound(stakes, seededRandom(seed, 'columns')).map((column) => survey[column]);
}

export interface RowChoice {
  /** See `surveyOfRound`. */
  readonly survey: Survey;
  readonly pool: SamplingPool;
  readonly labels: readonly LabelledRow[];
  readonly exclude: readonly number[];
  readonly count: number;
  readonly seed: number;
}

/** Picks rows one after another, each as if those before it had been labelled, so that they differ. */
export async function chooseRows(
  table: Table,
  { survey, pool, labels, exclude, count, seed }: RowChoice,
): Promise<number[]> {
  const taken = new Set([
    ...labels.filter(({ isIncidental }) => !isIncidental).map(({ row }) => row),
    ...exclude,
  ]);
  const random = seededRandom(seed, 'rows', taken.size);
  const columns = learn(await workspaceFor(table, survey), labels, pool.dirtiness).flatMap((predictor, at) =>
    survey[at].settings?.mode === 'leave-alone'
      ? []
      : new ColumnClusters(predictor, pool, pool.priorErrors[survey[at].column], taken),
  );
  const chosen: number[] = [];
  while (chosen.length < count) {
    const place = bestPlace(columns, pool.rows, taken, random);
    if (place < 0) {
      const others = sampleIndexes(table.rowCount, count + taken.size, random).filter(
        (row) => !taken.has(row),
      );
      return [...chosen, ...others].slice(0, count);
    }
    for (const { clusters } of columns) clusters[place].asked++;
    chosen.push(pool.rows[place]);
    taken.add(pool.rows[place]);
  }
  return chosen;
}
