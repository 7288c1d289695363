import type { Table } from '@emend/table';
import type { CleanerOptions } from '../../method';
import { inlineScheduler } from '../../threads/scheduler';
import { Stages } from '../../threads/stages';
import { Surveyor } from '../surveyor';

/** On the calling thread: for fitting the prior, and for tests. */
export const surveyOf = (table: Table, options: Partial<CleanerOptions> = {}) =>
  new Surveyor(table, { seed: 1, budget: 0, scheduler: inlineScheduler, ...options }).whole(new Stages(1));
