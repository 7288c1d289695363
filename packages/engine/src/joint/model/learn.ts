import type { LabelledRow } from '@emend/table';
import type { Example } from '../lessons/example';
import { drawLessons, type Lessons } from '../lessons/lessons';
import type { Workspace } from '../workspace';
import { adaptWeights } from './adapt';
import { weighUnbacked } from './backing';
import type { Dirtiness } from './dirtiness';
import { Explainer } from './explainer';
import { type Observation, observe } from './likelihood';
import { Predictor } from './predictor';

/** How often a person is taken to miss an error of a kind that they correct elsewhere. */
const OVERLOOKED = 0.1;
/** An alias is wrong wherever it stands, so that it says little of how rows go wrong. */
const ALIAS_SHARE = 0.1;
const MIN_SHARE = 0.03;

/** Until the column is known to have errors, a label that surprises the model is more likely right than the model. */
export function chanceOverlooked({ examples }: Lessons): number {
  const isCorrection = ({ verdict, isAccepted }: Example) => verdict === 'wrong' && !isAccepted;
  return [...examples.values()].some(isCorrection) ? OVERLOOKED : 0;
}

/** The part of a label that is left to the weights, once the claims that it bears out have had theirs. */
export function unclaimedShare({ claims }: Lessons, example: Example): number {
  const { row, value, truth } = example;
  return claims
    .about(row, value, example)
    .reduce(
      (share, { text, chance }) => (truth && text === truth.text ? share * (1 - chance) : share),
      claims.aliases.isAlias(example) ? ALIAS_SHARE : 1,
    );
}

function observeColumn(explainer: Explainer): Observation[] {
  const overlooked = chanceOverlooked(explainer.lessons);
  const observations: Observation[] = [];
  for (const example of explainer.lessons.examples.values()) {
    const share = unclaimedShare(explainer.lessons, example);
    if (share > MIN_SHARE)
      observations.push(observe(explainer.explain(example.row), example, overlooked, share));
  }
  return observations;
}

/** A predictor for each column, from these labels. */
export function learn(
  workspace: Workspace,
  labels: readonly LabelledRow[],
  dirtiness: readonly Dirtiness[],
): Predictor[] {
  const lessonsFor = drawLessons(workspace, labels);
  const explainers = workspace.columns.map(
    ({ column }) => new Explainer(lessonsFor(column), dirtiness[column]),
  );
  const observations = explainers.map(observeColumn);
  const weights = adaptWeights(observations);
  const unbacked = weighUnbacked(
    explainers.map(({ lessons }, column) => ({
      lessons,
      observations: observations[column],
      weights: weights[column],
    })),
  );
  return explainers.map((explainer, column) => new Predictor(explainer, weights[column], unbacked[column]));
}
