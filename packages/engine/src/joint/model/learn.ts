import type { LabelledRow } from '@emend/table';
import { drawLessons } from '../lessons/lessons';
import type { Workspace } from '../workspace';
import { adaptWeights } from './adapt';
import { Explainer } from './explain';
import { WEIGHT_COUNT } from './features';
import { observe } from './likelihood';
import { Predictor } from './predict';

/** A predictor for each column, from these labels. */
export function learn(workspace: Workspace, labels: readonly LabelledRow[]): Predictor[] {
  const lessonsFor = drawLessons(workspace, labels);
  const explainers = workspace.lexicons.map((_, column) => new Explainer(lessonsFor(column)));
  const observations = explainers.map((explainer) =>
    [...explainer.lessons.examples.values()].map((example) =>
      observe(explainer.explain(example.row), example, 0),
    ),
  );
  const weights = adaptWeights(observations);
  return explainers.map(
    (explainer, column) =>
      new Predictor(explainer, weights.slice(column * WEIGHT_COUNT, (column + 1) * WEIGHT_COUNT)),
  );
}
