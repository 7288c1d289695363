import { stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { createPool, type Pool } from '@emend/engine/pool';

/** A file this large nearly always has cells enough for threads. */
const LARGE_FILE_BYTES = 4 * 1024 ** 2;

/** Threads that load the engine while the file is read, if it is known beforehand that they are wanted. */
export async function startThreadsFor(file: string, threads?: number): Promise<Pool | undefined> {
  // Whatever is wrong with the file is said when it is read.
  const { size } = await stat(file).catch(() => ({ size: 0 }));
  const count = threads ?? (size >= LARGE_FILE_BYTES ? availableParallelism() : 1);
  return count > 1 ? createPool({ threads: count }) : undefined;
}
