/** How a dispute can end: as a state, as a button, and as what somebody did. */
export const OUTCOMES = {
  fixed: { title: 'Fixed', action: 'Mark as fixed', deed: 'fixed the rule' },
  retired: { title: 'Retired', action: 'Retire the rule', deed: 'retired the rule' },
  kept: { title: 'Kept', action: 'Keep the rule', deed: 'kept the rule as it is' },
};
