import type { AgentChoice } from '@emend/core';

type Places = Record<'detectors' | 'repairers' | 'validators', readonly Pick<AgentChoice, 'kind'>[]>;

/** Keyed by which of a job's places (detect, repair, validate) are filled. */
const MEANINGS: Record<string, string> = {
  D: 'Errors are flagged, and nothing is changed.',
  R: 'Every chosen cell is treated as suspect. Repairs are applied as “not validated”, except in protected columns.',
  V: 'Validators check the current value of every chosen cell.',
  DR: 'Errors are found and repaired. Repairs are applied as “not validated”, except in protected columns.',
  DV: 'Errors are flagged, and validators judge the flags. The job repairs nothing.',
  RV: 'Every chosen cell is treated as suspect, and validators judge the repairs.',
  DRV: 'Errors are found and repaired, and validators judge the repairs.',
};

/** What a job does with these places filled, or null if none is. */
export function describeCombination({
  detectors,
  repairers,
  validators,
  sampling,
}: Places & { sampling?: unknown }): string | null {
  if (sampling && validators.length > 0) {
    return repairers.length > 0
      ? 'Repairs are applied as “not validated”, and validators judge a sample.'
      : 'Validators judge a sample of the cells. The job repairs nothing.';
  }
  const filled = [detectors, repairers, validators].map((place, index) =>
    place.length > 0 ? 'DRV'[index] : '',
  );
  const meaning = MEANINGS[filled.join('')];
  if (!meaning) return null;
  const takesReports = detectors.some(({ kind }) => kind !== 'program');
  return takesReports ? `${meaning} It stays open for people’s reports.` : meaning;
}
