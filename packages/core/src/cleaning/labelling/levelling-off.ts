/** A cleaning run that succeeded. */
export interface Step {
  readonly labelCount: number | null;
  readonly proposalCount: number | null;
  /** Against the step before it. */
  readonly changedCount: number | null;
}

const RECENT_LABELS = 5;
/** Before this, labels that teach nothing may only mean that no error has turned up yet. */
const MIN_LABELS = 10;
const NEGLIGIBLE_SHARE = 0.01;

/** Whether the latest labels, together, have hardly changed the proposals. Steps are of one method, newest first. */
export function hasLevelledOff(steps: readonly Step[]): boolean {
  const labelCount = steps.at(0)?.labelCount ?? 0;
  if (labelCount < MIN_LABELS) return false;
  let changed = 0;
  for (const [index, before] of steps.slice(1).entries()) {
    const step = steps[index];
    // With the same labels, it was a review or an edit that made the change.
    if (step.labelCount === before.labelCount) continue;
    if (step.changedCount === null) return false;
    changed += step.changedCount;
    if (labelCount - (before.labelCount ?? 0) >= RECENT_LABELS) {
      return changed <= NEGLIGIBLE_SHARE * (steps[0].proposalCount ?? 0);
    }
  }
  return false;
}
