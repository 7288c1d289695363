import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { latestLabels } from '../../labels/column-labels';
import { SEEDED } from '../../testing/columns';
import { picker, sailings, surveyed, times } from '../testing/surveyed';
import { USUAL_DIRTINESS } from './dirtiness';
import { PRIOR_MEANS, WEIGHT_COUNT } from './features';
import { learn } from './learn';
import { addGradient, observe } from './likelihood';

const FEW = { ...SEEDED, numRuns: 12 };

/** Has dependencies both ways, an embedding, null partners, typos and a rule to learn. */
function orchards() {
  const pick = picker('orchards');
  const right = times(160, (row) => {
    const plot = pick([0, 1, 2, 3, 4, 5, 6, 7]);
    const zone = ['NE', 'SW', 'NW', 'SE'][plot % 4];
    const picked = row % 6 ? [pick(['12', '30', '45']), pick(['crate', 'sack'])] : ['', ''];
    return [zone, `${zone}-${plot}`, ['Walnut', 'Hazel', 'Almond'][plot % 3], ...picked];
  });
  const spoil = (value, column) =>
    pick(['', `${value} kg`, `${value} `, pick(right)[column], value.slice(1)]);
  const seen = right.map((cells) =>
    cells.map((value, column) => (pick([...'0123456789']) === '0' ? spoil(value, column) : value)),
  );
  return { seen, right };
}

/** Mostly truthful labels of every kind. */
function anyLabels({ seen, right }) {
  const kind = fc.constantFrom(
    ...times(6, () => 'corrected'),
    'right',
    'wrong',
    'unsure',
    'accepted',
    'rejected',
    'new',
  );
  const kinds = fc.array(kind, { minLength: seen[0].length, maxLength: seen[0].length });
  const label = fc.tuple(fc.nat(seen.length - 1), kinds).map(([row, cells]) => ({
    row,
    cells: cells.map((each, column) =>
      each === 'new'
        ? { kind: 'corrected', value: `new ${row % 2}` }
        : { kind: each, value: right[row][column] },
    ),
  }));
  return fc.array(label, { maxLength: 50, size: 'max' }).map(latestLabels);
}

const learnIn = (workspace, labels) =>
  learn(
    workspace,
    labels,
    workspace.columns.map(() => USUAL_DIRTINESS),
  );

const plain = ({ error, repair, confidence, isOutvoted }) => `${error} ${repair} ${confidence} ${isOutvoted}`;

it('has tables below that use everything that a shared prediction depends on', async () => {
  const { columns } = (await surveyed(orchards().seen)).workspace;
  expect(columns.some(({ embeddings }) => embeddings.exist)).toBe(true);
  expect(columns.some(({ nullPartners }) => nullPartners.length > 0)).toBe(true);
  expect(columns.some(({ consequences }) => consequences.dependents.length > 0)).toBe(true);
  const { workspace } = await surveyed(sailings().seen);
  const labelSets = fc.sample(anyLabels(sailings()), FEW);
  expect(labelSets.some((labels) => learnIn(workspace, labels)[2].explainer.lessons.trust)).toBe(true);
});

describe.each([
  ['orchards', orchards()],
  ['sailings', sailings()],
])('on %s', async (_, tables) => {
  const { seen, right } = tables;
  const everyCell = (predictors, predict) =>
    predictors.map((predictor, column) => seen.map((_, row) => plain(predict(predictor, row, column))));
  const shared = (predictor, row) => predictor.predict(row);

  it.each([false, true])('shares only predictions that are the same (errors known: %s)', async (areKnown) => {
    const isWrong = (row, column) => seen[row][column] !== right[row][column];
    const known = seen[0].map((_, column) => [...seen.keys()].filter((row) => isWrong(row, column)));
    const { workspace } = await surveyed(seen, areKnown ? known : undefined);
    const fresh = (predictor, row, column) =>
      predictor.predictAfresh(row, areKnown ? isWrong(row, column) : undefined);
    const property = fc.property(anyLabels(tables), (labels) => {
      const predictors = learnIn(workspace, labels);
      expect(everyCell(predictors, shared)).toEqual(everyCell(predictors, fresh));
    });
    fc.assert(property, FEW);
  });

  it('predicts the same from a warm workspace as from a cold one', async () => {
    const warm = (await surveyed(seen)).workspace;
    const property = fc.asyncProperty(anyLabels(tables), anyLabels(tables), async (first, second) => {
      const changed = first.map((label, at) =>
        at === 0 && second[0] ? { ...second[0], row: label.row } : label,
      );
      for (const labels of [first, changed, first.slice(1), latestLabels([...first, ...second])]) {
        const cold = (await surveyed(seen)).workspace;
        expect(everyCell(learnIn(warm, labels), shared)).toEqual(everyCell(learnIn(cold, labels), shared));
      }
    });
    await fc.assert(property, { ...FEW, numRuns: 8 });
  });

  it('has the gradient that finite differences give', async () => {
    const { workspace } = await surveyed(seen);
    const weights = PRIOR_MEANS.map((mean) => mean / 4);
    const STEP = 1e-5;
    const property = fc.property(anyLabels(tables), (labels) => {
      const { explainer } = learnIn(workspace, labels)[2];
      const observations = [...explainer.lessons.examples.values()].map((example) =>
        observe(explainer.explain(example.row), example, 0.1),
      );
      const logLikelihood = (at, gradient = new Float64Array(WEIGHT_COUNT)) =>
        observations.reduce((sum, each) => sum + each.weight * Math.log(addGradient(each, at, gradient)), 0);
      const gradient = new Float64Array(WEIGHT_COUNT);
      logLikelihood(weights, gradient);
      weights.forEach((weight, at) => {
        const [above, below] = [STEP, -STEP].map((step) => logLikelihood(weights.with(at, weight + step)));
        expect(gradient[at]).toBeCloseTo((above - below) / (2 * STEP), 4);
      });
    });
    fc.assert(property, { ...FEW, numRuns: 5 });
  });

  it('keeps to the prior until there are labels', async () => {
    for (const { weights } of learnIn((await surveyed(seen)).workspace, []))
      expect(weights).toEqual(PRIOR_MEANS);
  });
});
