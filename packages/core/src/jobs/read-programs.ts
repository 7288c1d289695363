import { readOutsidePrograms } from '../outside/outside-program';
import type { Transaction } from '../services/database';
import { BUILT_IN_PROGRAMS, type Program } from './programs';

/** The programs that a dataset's jobs can name. */
export async function readPrograms(db: Transaction, datasetId: string): Promise<readonly Program[]> {
  return [...BUILT_IN_PROGRAMS, ...(await readOutsidePrograms(db, datasetId))];
}
