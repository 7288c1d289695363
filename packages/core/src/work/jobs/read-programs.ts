import { BUILT_IN_PROGRAMS, FROM_REVIEW, type Program } from '../../cleaning/programs';
import { readRulePrograms } from '../../cleaning/rules/rule-programs';
import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import { readOutsidePrograms } from '../outside/outside-program';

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
