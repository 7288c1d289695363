import { glanceAt } from '../evidence/glance';
import { LIKE_DATE, LIKE_TIMESTAMP } from '../times/looks';
import { openMoments } from '../times/moment-notation';
import type { ValueType } from '../value-type';

export const date: ValueType = {
  scale: 'date',
  minCoverage: 0.6,
  // The rest may be a spreadsheet's serial numbers.
  suits: (sample) => glanceAt(sample, LIKE_DATE) >= 0.25 && glanceAt(sample, LIKE_TIMESTAMP) < 0.5,
  open: async (sample) => openMoments(sample, false),
};
