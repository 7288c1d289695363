import { glanceAt } from '../evidence/glance';
import { LIKE_TIMESTAMP } from '../times/looks';
import { openMoments } from '../times/moment-notation';
import type { ValueType } from '../value-type';

export const timestamp: ValueType = {
  scale: 'date',
  minCoverage: 0.6,
  suits: (sample) => glanceAt(sample, LIKE_TIMESTAMP) >= 0.15,
  open: async (sample) => openMoments(sample, true),
};
