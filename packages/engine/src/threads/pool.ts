import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type { Table } from '@emend/table';
import type * as piscinaModule from 'piscina';
import { inlineScheduler, type Scheduler } from './scheduler';
import { type SharedTable, shareTable } from './shared-table';
import type { TaskMessage } from './thread';
import { Turns } from './turns';

export interface Pool extends Scheduler {
  /** Stops the threads at once. Tasks still running are rejected. */
  close(): Promise<void>;
}

/** Below this, starting threads and compiling the engine in each costs more than they save. */
const MIN_CELLS_FOR_THREADS = 200_000;

interface PoolOptions {
  readonly threads?: number;
  /** Caps each thread's heap, in place of Node's own limit. Past it, Node ends the thread or, failing that, the process. */
  readonly memoryMb?: number;
  /** Lowers the threads' priority, where the system allows it for a thread alone. */
  readonly niceIncrement?: number;
}

export function createPool({
  threads = availableParallelism(),
  memoryMb,
  niceIncrement = 0,
}: PoolOptions = {}): Pool {
  if (!Number.isInteger(threads) || threads < 1) {
    throw new RangeError(`The number of threads must be a whole number from 1 up, not ${threads}`);
  }
  // Loaded here, because a small table needs no threads, and the library takes a while to load.
  const { Piscina } = createRequire(import.meta.url)('piscina') as typeof piscinaModule;
  // A built app is a bundle, with the thread's entry beside it.
  const fromSource = import.meta.url.endsWith('.ts');
  const piscina = new Piscina({
    filename: new URL(fromSource ? './thread.ts' : './thread.js', import.meta.url).href,
    execArgv: fromSource ? ['--import', new URL('./load-typescript.js', import.meta.url).href] : [],
    niceIncrement,
    minThreads: threads,
    maxThreads: threads,
    resourceLimits: { maxOldGenerationSizeMb: memoryMb },
  });
  // A thread that dies between tasks is replaced too. Unheard, its error would end the process.
  piscina.on('error', () => {});
  const shared = new WeakMap<Table, SharedTable>();
  const turns = new Turns(threads);
  let tableCount = 0;
  return {
    threads,
    run(name, table, input, column) {
      const message: TaskMessage = {
        name,
        input,
        table: shared.get(table) ?? shareTable(table, tableCount++),
      };
      shared.set(table, message.table);
      return turns.take(column === undefined ? undefined : table.columns[column], () => piscina.run(message));
    },
    close: () => piscina.destroy(),
  };
}

/** For one run on one table: a pool, unless the calling thread would do as well. */
export function schedulerFor(table: Table, threads?: number): Pool {
  const isSmall = table.rowCount * table.columns.length < MIN_CELLS_FOR_THREADS;
  const count = threads ?? (isSmall ? 1 : availableParallelism());
  return count === 1 ? { ...inlineScheduler, close: async () => {} } : createPool({ threads: count });
}
