// Refits the means of the joint model's prior, and writes them into its source. Each run is one round: label every
// table with the present prior, freeze what the labels did to the weights, and move the means to suit the other cells.
import { readFileSync, writeFileSync } from 'node:fs';
import { generateSample } from '@emend/sample';
import {
  type LabelledRow,
  labelFor,
  rowAt,
  seededRandom,
  type Table,
  tableFromRows,
  valueAt,
} from '@emend/table';
import { exampleOf } from '../packages/engine/src/joint/lessons/example';
import { backingOf } from '../packages/engine/src/joint/model/backing';
import { PRIOR_MEANS, PRIOR_SPREADS, WEIGHT_COUNT } from '../packages/engine/src/joint/model/features';
import { learn, unclaimedShare } from '../packages/engine/src/joint/model/learn';
import { addGradient, type Observation, observe } from '../packages/engine/src/joint/model/likelihood';
import type { Predictor } from '../packages/engine/src/joint/model/predictor';
import { chooseRows } from '../packages/engine/src/joint/sampler';
import { surveyOf } from '../packages/engine/src/joint/testing/survey-of';
import { workspaceFor } from '../packages/engine/src/joint/workspace';
import { spoil } from './spoil';
import { type Benchmark, loadBenchmark } from './tables';

const FEATURES_FILE = new URL('../packages/engine/src/joint/model/features.ts', import.meta.url);
/** Not those that the benchmarks use. */
const SEEDS = [101, 102];
/** How much each number of labels counts. */
const STAGES = [
  { labels: 0, share: 0.05 },
  { labels: 7, share: 0.25 },
  { labels: 20, share: 0.7 },
];
const MAX_ROWS = { given: 12_000, spoiled: 3000 };
const CELLS_PER_STAGE = 25_000;
/** Cells that are predicted well are many and alike, so few are kept, each standing for more. */
const MIN_KEEP = 0.004;
/** Some errors cannot be seen, and some truths are wrong. */
const UNEXPLAINABLE = 0.003;
/** Each table weighs as much as this many errors, unless it has fewer. */
const ERRORS_PER_TABLE = 1500;
/** Towards the present means, in units of each weight's spread. The frozen offsets make a free fit overshoot. */
const PULL = 25;
const ITERATIONS = 60;

interface Evidence {
  readonly offsets: Float64Array;
  readonly observations: Observation[];
}

const head = (table: Table, rows: number) =>
  tableFromRows(
    table.header,
    Array.from({ length: Math.min(rows, table.rowCount) }, (_, row) => rowAt(table, row)),
  );

const labelAt = ({ dirty, clean }: Benchmark, row: number, column: number) =>
  labelFor(valueAt(dirty.columns[column], row), valueAt(clean.columns[column], row));

function sampleColumn(benchmark: Benchmark, predictor: Predictor, weight: number, seed: number): Evidence {
  const { lessons } = predictor.explainer;
  const { kept, examples } = lessons;
  const { rowCount, columns } = benchmark.dirty;
  const random = seededRandom(seed, 'cells', kept.column);
  const rate = Math.min(1, CELLS_PER_STAGE / (rowCount * columns.length));
  const observations: Observation[] = [];
  for (let row = 0; row < rowCount; row++) {
    const example =
      random() < rate &&
      !examples.has(row) &&
      exampleOf(kept.lexicon, row, labelAt(benchmark, row, kept.column));
    if (!example) continue;
    const { error, heldBack, repair, confidence } = predictor.predict(row);
    const loss =
      example.verdict === 'right' ? error + heldBack : 1 - (repair === example.truth?.text ? confidence : 0);
    const keep = Math.min(1, MIN_KEEP + 3 * loss);
    if (random() > keep) continue;
    const share = unclaimedShare(lessons, example);
    const { cell, ifRight, ifExplained } = observe(predictor.explainer.explain(row), example, 0);
    const floor = (chance: number) => Math.max(chance, UNEXPLAINABLE);
    // An explanation of a kind that the table does not have leaves the cell as it is.
    const ifBacked = (chance: number, at: number) => {
      const backing = backingOf(lessons, predictor.unbacked, row, cell.explanations[at]);
      return floor(backing * chance + (1 - backing) * ifRight);
    };
    observations.push({
      example,
      cell,
      ifRight: floor(ifRight),
      ifExplained: ifExplained.map(ifBacked),
      weight: (share * weight) / rate / keep,
    });
  }
  return { offsets: predictor.weights.map((adapted, at) => adapted - PRIOR_MEANS[at]), observations };
}

async function gatherEvidence(benchmark: Benchmark): Promise<Evidence[]> {
  const { dirty: table } = benchmark;
  const columns = [...table.columns.keys()];
  let errors = 0;
  for (let row = 0; row < table.rowCount; row++)
    errors += columns.filter((column) => labelAt(benchmark, row, column).kind !== 'right').length;
  const evidence: Evidence[] = [];
  for (const seed of SEEDS) {
    const { survey, pool } = await surveyOf(table, { seed });
    const labels: LabelledRow[] = [];
    for (const stage of STAGES) {
      while (labels.length < Math.min(stage.labels, table.rowCount)) {
        const [row] = await chooseRows(table, { survey, pool, labels, exclude: [], count: 1, seed });
        labels.push({ row, cells: columns.map((column) => labelAt(benchmark, row, column)) });
      }
      const weight = stage.share * Math.min(1, ERRORS_PER_TABLE / errors);
      for (const predictor of learn(await workspaceFor(table, survey), labels, pool.dirtiness))
        evidence.push(sampleColumn(benchmark, predictor, weight, seed));
    }
  }
  return evidence;
}

/** By Rprop. */
function fitMeans(evidence: readonly Evidence[]): Float64Array {
  const means = PRIOR_MEANS.slice();
  const steps = PRIOR_SPREADS.map((spread) => spread / 10);
  const slopes = new Float64Array(WEIGHT_COUNT);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const gradient = means.map((mean, at) => (PULL * (PRIOR_MEANS[at] - mean)) / PRIOR_SPREADS[at] ** 2);
    for (const { offsets, observations } of evidence) {
      const weights = means.map((mean, at) => mean + offsets[at]);
      for (const observation of observations) addGradient(observation, weights, gradient);
    }
    gradient.forEach((slope, at) => {
      steps[at] *= slope * slopes[at] < 0 ? 0.5 : 1.2;
      means[at] += Math.sign(slope) * steps[at];
      slopes[at] = slope;
    });
  }
  return means;
}

// Each table counts three ways: with its own errors, with generic ones, and with none.
const benchmarks: Benchmark[] = [generateSample({ seed: SEEDS[0] })];
for (const [index, source] of process.argv.slice(2).entries()) {
  const { dirty, clean } = await loadBenchmark(source);
  const small = head(clean, MAX_ROWS.spoiled);
  benchmarks.push(
    { dirty: head(dirty, MAX_ROWS.given), clean: head(clean, MAX_ROWS.given) },
    { dirty: spoil(small, index), clean: small },
    { dirty: small, clean: small },
  );
}
const evidence: Evidence[] = [];
for (const benchmark of benchmarks) evidence.push(...(await gatherEvidence(benchmark)));
const means = [...fitMeans(evidence)].map((mean) => Number(mean.toFixed(2)));
writeFileSync(
  FEATURES_FILE,
  readFileSync(FEATURES_FILE, 'utf8').replace(/(?<=\w: \[)-?[\d.]+(?=, [\d.]+\])/g, () =>
    String(means.shift()),
  ),
);
