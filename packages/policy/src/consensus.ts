export interface Answer<Item, Validator> {
  readonly item: Item;
  readonly validator: Validator;
  readonly isYes: boolean;
}

interface ValidatorScore {
  /** The estimated chance that an answer of theirs is right; .8 without evidence. */
  readonly accuracy: number;
  /** The chance that they say yes when the truth is yes, and no when it is no. */
  readonly sensitivity: number;
  readonly specificity: number;
}

export interface Consensus<Item, Validator> {
  /** The posterior chance that the truth is yes. */
  readonly items: Map<Item, number>;
  readonly validators: Map<Validator, ValidatorScore>;
}

// Beta(2, 0.5): validators are better than chance, and a few answers make nobody infallible.
const PRIOR_RIGHT = 2;
const PRIOR_WRONG = 0.5;
const MAX_ROUNDS = 100;
const TOLERANCE = 1e-4;

const smoothed = (right: number, all: number) => (right + PRIOR_RIGHT) / (all + PRIOR_RIGHT + PRIOR_WRONG);

/** One validator's expected confusion matrix, and the weight that it gives their answers. */
class Confusion {
  yes = 0;
  no = 0;
  rightOnYes = 0;
  rightOnNo = 0;
  logOddsOfYes = 0;
  logOddsOfNo = 0;

  count(isYes: boolean, chance: number): void {
    this.yes += chance;
    this.no += 1 - chance;
    if (isYes) this.rightOnYes += chance;
    else this.rightOnNo += 1 - chance;
  }

  clear(): void {
    this.yes = this.no = this.rightOnYes = this.rightOnNo = 0;
  }

  fit() {
    const sensitivity = smoothed(this.rightOnYes, this.yes);
    const specificity = smoothed(this.rightOnNo, this.no);
    this.logOddsOfYes = Math.log(sensitivity / (1 - specificity));
    this.logOddsOfNo = Math.log((1 - sensitivity) / specificity);
    return {
      sensitivity,
      specificity,
      accuracy: smoothed(this.rightOnYes + this.rightOnNo, this.yes + this.no),
    };
  }
}

interface Vote {
  readonly by: Confusion;
  isYes: boolean;
}

interface Question {
  readonly votes: Vote[];
  readonly truth: boolean | undefined;
  chance: number;
}

const weightOf = ({ by, isYes }: Vote) => (isYes ? by.logOddsOfYes : by.logOddsOfNo);

function logOddsOf({ votes, truth }: Question, priorLogOdds: number): number {
  if (truth !== undefined) return truth ? Infinity : -Infinity;
  let logOdds = priorLogOdds;
  for (const vote of votes) logOdds += weightOf(vote);
  return logOdds;
}

const logistic = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));

/** Expectation–maximisation from a majority vote. Returns the log odds of yes before any answer. */
function fit(questions: readonly Question[], confusions: readonly Confusion[]): number {
  for (const question of questions) {
    const { truth, votes } = question;
    question.chance =
      truth === undefined ? votes.filter(({ isYes }) => isYes).length / votes.length : Number(truth);
  }
  let priorLogOdds = 0;
  for (let round = 0, change = 1; round < MAX_ROUNDS && change > TOLERANCE; round++) {
    let yes = 0;
    for (const confusion of confusions) confusion.clear();
    for (const { votes, chance } of questions) {
      yes += chance;
      for (const { by, isYes } of votes) by.count(isYes, chance);
    }
    for (const confusion of confusions) confusion.fit();
    priorLogOdds = Math.log((yes + 1) / (questions.length - yes + 1));
    change = 0;
    for (const question of questions) {
      const chance = logistic(logOddsOf(question, priorLogOdds));
      change = Math.max(change, Math.abs(chance - question.chance));
      question.chance = chance;
    }
  }
  return priorLogOdds;
}

/**
 * Dawid–Skene for yes/no answers, with Beta priors. `settled` holds truths known otherwise, such as overturns.
 * A validator's later answer on an item replaces their earlier one. An answer that stands alone scores nobody.
 */
export function consensus<Item, Validator>(
  answers: readonly Answer<Item, Validator>[],
  settled: ReadonlyMap<Item, boolean> = new Map(),
): Consensus<Item, Validator> {
  const questions = new Map<Item, Question>();
  const confusions = new Map<Validator, Confusion>();
  for (const { item, validator, isYes } of answers) {
    const by = confusions.get(validator) ?? new Confusion();
    const question = questions.get(item) ?? { votes: [], truth: settled.get(item), chance: 0.5 };
    confusions.set(validator, by);
    questions.set(item, question);
    const earlier = question.votes.find((vote) => vote.by === by);
    if (earlier) earlier.isYes = isYes;
    else question.votes.push({ by, isYes });
  }
  const checked = [...questions.values()].filter(
    ({ votes, truth }) => votes.length > 1 || truth !== undefined,
  );
  const priorLogOdds = fit(checked, [...confusions.values()]);

  const items = new Map<Item, number>();
  for (const [item, question] of questions) items.set(item, logistic(logOddsOf(question, priorLogOdds)));
  return {
    items,
    validators: new Map([...confusions].map(([who, by]) => [who, by.fit()])),
  };
}
