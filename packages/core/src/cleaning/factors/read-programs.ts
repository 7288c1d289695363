import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import { readRulePrograms } from '../rules/rule-programs';
import { readOutsidePrograms } from './outside-program';
import { BUILT_IN_PROGRAMS, FROM_REVIEW, type Program } from './programs';

/** The programs that a dataset's jobs can name. A rule has its own name only if `seen` shows all that it reads. */
export async function readPrograms(
  db: Transaction,
  datasetId: string,
  seen: readonly TableHead[] = [],
): Promise<readonly Program[]> {
  return [
    ...BUILT_IN_PROGRAMS,
    FROM_REVIEW,
    ...(await readRulePrograms(db, datasetId, seen)),
    ...(await readOutsidePrograms(db, datasetId)),
  ];
}
