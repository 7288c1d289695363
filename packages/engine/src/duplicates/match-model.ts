import type { PairAnswer } from './answers';
import { type Example, fitLogistic, type Prior, predict } from './logistic';
import { CLASH, gradeAt, likenessOf, MISSING, recordLikenessAt, surpriseAt } from './pairs';
import { pairOfRows, type Survey } from './survey';

/**
 * The priors of the features that are not a column's own: a constant, the columns' agreement, the whole records'
 * likeness, the shortfall in surprise, and the number of clashes. They start undecided about rows 62.5% alike.
 */
const USUAL: readonly Prior[] = [
  { mean: -2.5, spread: 3 },
  { mean: 10, spread: 4 },
  { mean: 10, spread: 4 },
  { mean: -2, spread: 1 },
  { mean: 0, spread: 0.1 },
];
/** Where related rows are the rule, a match must be closer, and every clash counts against it. */
const WARY = USUAL.with(0, { mean: -4.5, spread: 3 }).with(-1, { mean: -1.5, spread: 0.7 });
/** What a column counts for beyond its part in the agreement. */
const COLUMN: Prior = { mean: 0, spread: 16 };

const priorsFor = ({ columns }: Survey, first: readonly Prior[]) => [...first, ...columns.map(() => COLUMN)];

/** The most that a pair with a clash in a telling column is given before any answer: just short of a match. */
const TOLERANCE = 0.45;
const CONFIDENT = 0.9;

/** Gives a pair's features, in the order of their priors. Each call overwrites the last one's. */
function describer({ pairs, weights, totals, rows }: Survey): (pair: number) => Float64Array {
  const features = new Float64Array(USUAL.length + pairs.width);
  // Among n rows, an agreement that is less surprising than log n happens to most rows by chance.
  const neededSurprise = Math.log(rows.length) + 1;
  return (pair) => {
    const scale = 1 / totals[pair];
    let agreement = 0;
    let clashCount = 0;
    for (let column = 0; column < pairs.width; column++) {
      const grade = gradeAt(pairs, pair, column);
      const part = grade === MISSING ? 0 : (likenessOf(grade) - 0.5) * weights[column] * scale;
      features[USUAL.length + column] = part;
      agreement += part;
      if (grade >= CLASH) clashCount++;
    }
    features[0] = 1;
    features[1] = agreement;
    features[2] = recordLikenessAt(pairs, pair) - 0.5;
    features[3] = Math.max(0, neededSurprise - surpriseAt(pairs, pair));
    features[4] = clashCount;
    return features;
  };
}

type AnsweredPair = Example & { readonly pair: number };

const clashes = ({ pairs }: Survey, pair: number, column: number) => gradeAt(pairs, pair, column) >= CLASH;

/** A clash in a telling column rules a pair out, until answers show that duplicates do clash there. */
function vetoesLeft(survey: Survey, examples: readonly AnsweredPair[]) {
  const untaught = fitLogistic(priorsFor(survey, USUAL), []);
  const vetoes = survey.telling.flatMap(({ column, isDecisive }) => {
    const clashing = examples.filter(({ pair }) => clashes(survey, pair, column));
    const same = clashing.filter(({ isSame }) => isSame).length;
    // Only a pair that would otherwise have matched bears the veto out.
    const different = clashing.filter(
      ({ isSame, features }) => !isSame && predict(untaught, features) > CONFIDENT,
    ).length;
    if (2 * same > different) return [];
    return { column, isDecisive, ceiling: (TOLERANCE + same) / (1 + same + 2 * different) };
  });
  return vetoes.some(({ isDecisive }) => isDecisive) ? vetoes : [];
}

/** For each pair of the survey, the probability that its rows are one thing. Every answer is `same` or `different`. */
export function matchProbabilities(survey: Survey, answers: readonly PairAnswer[]): Float32Array {
  const describe = describer(survey);
  const examples = answers.flatMap(({ rows, verdict }): AnsweredPair[] => {
    const pair = pairOfRows(survey, rows);
    return pair < 0 ? [] : [{ pair, isSame: verdict === 'same', features: describe(pair).slice() }];
  });
  const vetoes = vetoesLeft(survey, examples);
  const ceilingOf = (pair: number) => {
    let lowest = 1;
    for (const { column, ceiling } of vetoes)
      if (ceiling < lowest && clashes(survey, pair, column)) lowest = ceiling;
    return lowest;
  };
  const coefficients = fitLogistic(
    priorsFor(survey, vetoes.length > 0 ? WARY : USUAL),
    // An answer that a veto explains says nothing of the other columns.
    examples.filter(({ pair, isSame }) => isSame || ceilingOf(pair) === 1),
  );
  const probabilities = new Float32Array(survey.pairs.firsts.length);
  for (let pair = 0; pair < probabilities.length; pair++) {
    probabilities[pair] = ceilingOf(pair) * predict(coefficients, describe(pair));
  }
  return probabilities;
}
