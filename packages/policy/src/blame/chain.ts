import { chanceOfRight, FAULTS, GRAVE, MILD } from './model';

/** Judged repairs whose factors are numbered from 0. */
export interface Observation {
  readonly members: readonly number[];
  readonly right: number;
  readonly wrong: number;
  readonly logs: ReturnType<typeof logChances>;
}

/** More faults than this in one repair change next to nothing, so the tables end here. */
const MAX_FAULTS = 16;

function logTable(chance: (mild: number, grave: number) => number): Float64Array {
  return Float64Array.from({ length: MAX_FAULTS ** 2 }, (_, at) =>
    Math.log(chance(Math.floor(at / MAX_FAULTS), at % MAX_FAULTS)),
  );
}

const CONFIDENCE_STEPS = 20;
const LOGS = Array.from({ length: CONFIDENCE_STEPS + 1 }, (_, step) => ({
  right: logTable((mild, grave) => chanceOfRight(mild, grave, step / CONFIDENCE_STEPS)),
  wrong: logTable((mild, grave) => 1 - chanceOfRight(mild, grave, step / CONFIDENCE_STEPS)),
}));

/** The log chance of each verdict, by the faults present, at the nearest confidence that has a table. */
export const logChances = (confidence = 1) => LOGS[Math.round(confidence * CONFIDENCE_STEPS)];

function logLikelihood({ right, wrong, logs }: Observation, mild: number, grave: number): number {
  const at =
    Math.min(Math.max(mild, 0), MAX_FAULTS - 1) * MAX_FAULTS + Math.min(Math.max(grave, 0), MAX_FAULTS - 1);
  return right * logs.right[at] + wrong * logs.wrong[at];
}

/**
 * A Markov chain over which faults are present; fault `2 * factor + kind`. It keeps each fault's odds given
 * all the others up to date, so a step that changes nothing costs nothing, however many verdicts there are.
 */
export class Chain {
  readonly isPresent: Uint8Array;
  readonly logOdds: Float64Array;
  /** Roughly, the arithmetic done so far. */
  effort = 0;
  private readonly observations: readonly Observation[];
  private readonly observationsOf: number[][];
  /** By observation and kind: the faults present. */
  private readonly counts: Int32Array;

  constructor(factors: number, observations: readonly Observation[]) {
    this.observations = observations;
    this.observationsOf = Array.from({ length: factors }, () => []);
    this.counts = new Int32Array(2 * observations.length);
    this.isPresent = new Uint8Array(2 * factors);
    this.logOdds = Float64Array.from(this.isPresent, (_, fault) => {
      const { prior } = FAULTS[fault % 2];
      return Math.log(prior / (1 - prior));
    });
    observations.forEach(({ members }, at) => {
      for (const factor of members) this.observationsOf[factor].push(at);
      this.weigh(at, 1);
    });
  }

  /** Adds or removes what one observation says of its factors' faults. */
  private weigh(at: number, sign: number): void {
    const { isPresent, logOdds } = this;
    const seen = this.observations[at];
    const mild = this.counts[2 * at + MILD];
    const grave = this.counts[2 * at + GRAVE];
    const now = logLikelihood(seen, mild, grave);
    const moreMild = logLikelihood(seen, mild + 1, grave) - now;
    const moreGrave = logLikelihood(seen, mild, grave + 1) - now;
    for (let i = 0; i < seen.members.length; i++) {
      const first = 2 * seen.members[i];
      logOdds[first + MILD] +=
        sign * (isPresent[first + MILD] ? now - logLikelihood(seen, mild - 1, grave) : moreMild);
      logOdds[first + GRAVE] +=
        sign * (isPresent[first + GRAVE] ? now - logLikelihood(seen, mild, grave - 1) : moreGrave);
    }
    this.effort += seen.members.length;
  }

  flip(fault: number): void {
    const touched = this.observationsOf[fault >> 1];
    const change = this.isPresent[fault] ? -1 : 1;
    for (const at of touched) this.weigh(at, -1);
    this.isPresent[fault] += change;
    for (const at of touched) {
      this.counts[2 * at + (fault % 2)] += change;
      this.weigh(at, 1);
    }
  }

  /** Makes the change that helps most until none does, so that sampling starts at a likely explanation. */
  climb(): void {
    for (;;) {
      let [best, gain] = [-1, 1e-6];
      for (let fault = 0; fault < this.logOdds.length; fault++) {
        const own = this.isPresent[fault] ? -this.logOdds[fault] : this.logOdds[fault];
        if (own > gain) [best, gain] = [fault, own];
      }
      if (best < 0) return;
      this.flip(best);
    }
  }

  /** Lifts one present fault and puts it down anywhere, by the odds. Flips alone cannot cross between rival explanations. */
  relocate(random: () => number): void {
    const { isPresent, logOdds } = this;
    const present: number[] = [];
    for (let fault = 0; fault < isPresent.length; fault++) if (isPresent[fault]) present.push(fault);
    if (present.length === 0) return;
    this.flip(present[Math.floor(random() * present.length)]);
    let top = -Infinity;
    for (let fault = 0; fault < isPresent.length; fault++)
      if (!isPresent[fault]) top = Math.max(top, logOdds[fault]);
    let chosen = -1;
    let total = 0;
    for (let fault = 0; fault < isPresent.length; fault++) {
      if (isPresent[fault]) continue;
      const weight = Math.exp(logOdds[fault] - top);
      total += weight;
      if (weight > 0 && random() * total <= weight) chosen = fault;
    }
    this.flip(chosen);
  }
}
