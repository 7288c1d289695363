import type { FactorSet } from './model';

/** Judged cells that had the same hands in them. Whoever does both kinds of work has a number for each. */
export interface JudgedWork {
  /** Those who said that the old value was wrong. */
  readonly finders: readonly number[];
  /** Those who chose the new value. None, for a flag that led to no repair. */
  readonly repairers: readonly number[];
  /** The old value was wrong, and the new one, if any, is right. */
  readonly right: number;
  /** The old value was wrong, and so is the new one. */
  readonly badRepairs: number;
  /** The old value was right. */
  readonly falseAlarms: number;
  /** The share of old values that the finders expected to be wrong, if not all. */
  readonly confidence?: number;
}

/**
 * A verdict answers two questions, and each is evidence on its own hands. No repair of a right value could have
 * been right, so a false alarm counts against the repairers only if nobody pointed them to the cell.
 */
export function splitByQuestion(work: readonly JudgedWork[]): FactorSet[] {
  const sets = new Map<string, FactorSet>();
  function count(factors: readonly number[], right: number, wrong: number, confidence = 1) {
    if (factors.length === 0 || right + wrong === 0) return;
    const key = `${factors}/${confidence}`;
    const sum = sets.get(key) ?? { right: 0, wrong: 0 };
    sets.set(key, { factors, confidence, right: sum.right + right, wrong: sum.wrong + wrong, unjudged: 0 });
  }
  for (const { finders, repairers, right, badRepairs, falseAlarms, confidence } of work) {
    count(finders, right + badRepairs, falseAlarms, confidence);
    count(repairers, right, badRepairs + (finders.length === 0 ? falseAlarms : 0));
  }
  return [...sets.values()];
}
