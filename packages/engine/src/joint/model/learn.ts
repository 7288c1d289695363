import type { LabelledRow } from '@emend/table';
import { cellsIn, type Example } from '../lessons/example';
import { testimonyOf } from '../lessons/hearsay';
import { drawLessons, type Lessons, lessonsAmong } from '../lessons/lessons';
import type { Workspace } from '../workspace';
import { adaptColumn, adaptWeights } from './adapt';
import { changesElsewhere, countChanges, weighUnbacked } from './backing';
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

function learnAlone(explainer: Explainer, tableOffsets: Float64Array, changes: readonly number[]): Predictor {
  const observations = observeColumn(explainer);
  const weights = adaptColumn(observations, tableOffsets);
  const observed = { lessons: explainer.lessons, observations, weights };
  return new Predictor(explainer, weights, weighUnbacked(observed, countChanges(observed), changes));
}

/**
 * A predictor for each column. Columns learn from one another by labelled rows alone. An incidental label teaches its
 * own column, so that an edit leaves the findings of the others as they are.
 */
export function learn(
  workspace: Workspace,
  labels: readonly LabelledRow[],
  dirtiness: readonly Dirtiness[],
): Predictor[] {
  const whole = labels.filter(({ isIncidental }) => !isIncidental);
  const explainers = drawLessons(workspace, whole).map(
    (lessons) => new Explainer(lessons, dirtiness[lessons.kept.column]),
  );
  const observations = explainers.map(observeColumn);
  const { weights, tableOffsets } = adaptWeights(observations);
  const observed = explainers.map(({ lessons }, column) => ({
    lessons,
    observations: observations[column],
    weights: weights[column],
  }));
  const changes = observed.map(countChanges);
  const elsewhere = changesElsewhere(changes);

  return explainers.map((explainer, column) => {
    const { kept, examples, hearsay } = explainer.lessons;
    const cells = cellsIn(labels, kept.column);
    if (cells.length === examples.size) {
      const unbacked = weighUnbacked(observed[column], changes[column], elsewhere[column]);
      return new Predictor(explainer, weights[column], unbacked);
    }
    const lessons = lessonsAmong(workspace, testimonyOf(kept, cells), hearsay);
    return learnAlone(new Explainer(lessons, dirtiness[kept.column]), tableOffsets, elsewhere[column]);
  });
}
