import type { LabelledRow } from '@emend/table';
import type { Example } from '../lessons/example';
import { drawLessons, type Lessons } from '../lessons/lessons';
import type { Workspace } from '../workspace';
import { adaptWeights } from './adapt';
import type { Dirtiness } from './dirtiness';
import { Explainer } from './explainer';
import { type Observation, observe } from './likelihood';
import { Predictor } from './predictor';

/** How often a person is taken to miss an error of a kind that they correct elsewhere. */
const OVERLOOKED = 0.1;

/** Until the column is known to have errors, a label that surprises the model is more likely right than the model. */
export function chanceOverlooked({ examples }: Lessons): number {
  const isCorrection = ({ verdict, isAccepted }: Example) => verdict === 'wrong' && !isAccepted;
  return [...examples.values()].some(isCorrection) ? OVERLOOKED : 0;
}

function observeColumn(explainer: Explainer): Observation[] {
  const overlooked = chanceOverlooked(explainer.lessons);
  const observations: Observation[] = [];
  for (const example of explainer.lessons.examples.values()) {
    observations.push(observe(explainer.explain(example.row), example, overlooked));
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
  const weights = adaptWeights(explainers.map(observeColumn));
  return explainers.map((explainer, column) => new Predictor(explainer, weights[column]));
}
