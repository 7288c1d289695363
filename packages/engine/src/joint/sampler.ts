import { type LabelledRow, sampleIndexes, seededRandom, type Table } from '@emend/table';
import { learn } from './model/learn';
import type { Prediction, Predictor } from './model/predict';
import { isForeign } from './text/traits';
import { type Survey, workspaceFor } from './workspace';

/** The rows to choose from, which stand in for the table so that choosing takes the same time at any size. */
export interface Pool {
  readonly rows: readonly number[];
  /** This many come first and were drawn at random. The rest were picked for looking wrong. */
  readonly randomCount: number;
}

const POOL = {
  random: 120,
  suspicious: 120,
  scanned: 2400,
  suspiciousWeight: 0.3,
  minSuspicion: 0.02,
  oddBonus: 0.05,
};

export function drawPool(table: Table, { survey, seed }: { survey: Survey; seed: number }): Pool {
  const drawn = sampleIndexes(table.rowCount, POOL.scanned, seededRandom(seed, 'pool'));
  if (drawn.length <= POOL.random + POOL.suspicious) return { rows: drawn, randomCount: drawn.length };
  const rest = drawn.slice(POOL.random);
  const rankings = learn(workspaceFor(table, survey), []).map((predictor) => {
    const suspects: { row: number; suspicion: number }[] = [];
    for (const row of rest) {
      const { error, cell } = predictor.predict(row);
      const suspicion = error + (cell.isOutvoted || isForeign(cell.value.text) ? POOL.oddBonus : 0);
      if (suspicion > POOL.minSuspicion) suspects.push({ row, suspicion });
    }
    return suspects.sort((a, b) => b.suspicion - a.suspicion);
  });
  // Each column's worst in turn.
  const suspicious = new Set<number>();
  for (
    let rank = 0;
    suspicious.size < POOL.suspicious && rankings.some(({ length }) => rank < length);
    rank++
  ) {
    for (const ranking of rankings) if (rank < ranking.length) suspicious.add(ranking[rank].row);
  }
  return { rows: [...drawn.slice(0, POOL.random), ...suspicious], randomCount: POOL.random };
}

/** Cells of a column that one label would say much the same about. */
interface Cluster {
  loss: number;
  squaredLoss: number;
  asked: number;
}

/** Finds systematic errors: a large cluster that looks fine but has never been labelled gets asked about. */
const MIN_LOSS = 0.02;
const SUSPECT = 0.1;
const JITTER = 0.2;

/** The chance that what would be done with the cell now is a mistake. */
const lossOf = ({ error, confidence }: Prediction) => Math.max(MIN_LOSS, 1 - Math.max(1 - error, confidence));

function clusterKey({ cell, error }: Prediction, forms: Uint32Array): number {
  let [isContested, isRuled] = [false, false];
  for (const { output } of cell.explanations) {
    if (!output || output.odds <= 0) continue;
    if (output.contested > 0) isContested = true;
    else isRuled = true;
  }
  const foreign = isForeign(cell.value.text);
  let key = cell.isOutvoted || foreign ? 0 : forms[cell.value.code] >>> 8;
  for (const bit of [cell.blame.value > 0, cell.isOutvoted, isContested, isRuled, foreign, error > SUSPECT])
    key = 2 * key + Number(bit);
  return key;
}

/** The cluster and the loss of each open row's cell in one column. */
function clusterColumn(
  predictor: Predictor,
  open: readonly { row: number; weight: number }[],
  asked: readonly number[],
) {
  const { forms } = predictor.explainer.lessons.lexicon.profile;
  const byKey = new Map<number, Cluster>();
  const clusterOf = (prediction: Prediction) => {
    const key = clusterKey(prediction, forms);
    const cluster = byKey.get(key) ?? { loss: 0, squaredLoss: 0, asked: 0 };
    byKey.set(key, cluster);
    return cluster;
  };
  for (const row of asked) clusterOf(predictor.predict(row)).asked++;
  return open.map(({ row, weight }) => {
    const prediction = predictor.predict(row);
    const [cluster, loss] = [clusterOf(prediction), lossOf(prediction)];
    cluster.loss += weight * loss;
    cluster.squaredLoss += weight * loss * loss;
    return { cluster, loss };
  });
}

export interface RowChoice {
  readonly survey: Survey;
  readonly pool: Pool;
  readonly labels: readonly LabelledRow[];
  readonly exclude: readonly number[];
  readonly count: number;
  readonly seed: number;
}

/** Picks, one after another, the row whose cells stand for the most expected mistakes that no label covers yet. */
export function chooseRows(
  table: Table,
  { survey, pool, labels, exclude, count, seed }: RowChoice,
): number[] {
  const asked = [...labels.filter(({ isIncidental }) => !isIncidental).map(({ row }) => row), ...exclude];
  const taken = new Set(asked);
  const open = pool.rows
    .map((row, index) => ({ row, weight: index < pool.randomCount ? 1 : POOL.suspiciousWeight }))
    .filter(({ row }) => !taken.has(row));
  const columns = learn(workspaceFor(table, survey), labels).map((predictor) =>
    clusterColumn(predictor, open, asked),
  );
  const random = seededRandom(seed, 'rows', asked.length);
  const chosen: number[] = [];
  while (chosen.length < Math.min(count, open.length)) {
    let [best, bestWorth] = [0, -1];
    for (let index = 0; index < open.length; index++) {
      let worth = 0;
      for (const cells of columns) {
        const { cluster, loss } = cells[index];
        worth +=
          (cluster.loss * Math.min(1, (loss * cluster.loss) / cluster.squaredLoss)) /
          (1 + cluster.asked) ** 2;
      }
      worth *= 1 + JITTER * random();
      if (worth > bestWorth && !taken.has(open[index].row)) [best, bestWorth] = [index, worth];
    }
    for (const cells of columns) cells[best].cluster.asked++;
    chosen.push(open[best].row);
    taken.add(open[best].row);
  }
  if (chosen.length === count) return chosen;
  // Someone has labelled the whole pool.
  const others = sampleIndexes(table.rowCount, count + taken.size, random).filter((row) => !taken.has(row));
  return [...chosen, ...others].slice(0, count);
}
