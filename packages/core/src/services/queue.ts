import {
  type BackendFactory,
  createPostgresBackend,
  createRedisBackend,
  type IQueueBackend,
  withBackend,
} from 'bullmq';
import type { Logger } from 'pino';
import type { RunKind } from '../generated/client';

export interface QueueSettings {
  readonly databaseUrl: string;
  readonly redisUrl?: string;
  /** Keeps installations that share a Redis apart. */
  readonly redisPrefix?: string;
}

export interface QueuedRun {
  readonly id: string;
  readonly kind: RunKind;
}

interface Message {
  readonly runId: string;
}

/** Wakes workers. Each kind of run has its own queue, so that an import cannot hold up the next row to label. */
export function connectQueue({ databaseUrl, redisUrl, redisPrefix = 'emend' }: QueueSettings, log: Logger) {
  const backend = redisUrl ? createRedisBackend : createPostgresBackend;
  const { Queue, Worker } = withBackend(backend as unknown as BackendFactory<IQueueBackend, object>);
  const options = redisUrl
    ? { connection: { url: redisUrl }, prefix: redisPrefix }
    : { connection: { connectionString: databaseUrl, max: 2 } };
  const logError = (error: Error) => log.warn({ err: error }, 'The queue reported an error');
  const open = (kind: RunKind) => new Queue<Message>(kind, options).on('error', logError);
  const queues = { import: open('import'), sample: open('sample'), clean: open('clean') };

  return {
    /**
     * Never rejects: the run is safe in Postgres, and a worker's sweep will find it. With `once`, a
     * message that is still waiting is not doubled.
     */
    async wake({ id, kind }: QueuedRun, { once = false } = {}): Promise<void> {
      const jobId = once ? `run-${id}` : undefined;
      await queues[kind]
        .add(kind, { runId: id }, { jobId, removeOnComplete: true, removeOnFail: true })
        .catch(logError);
    },

    consume(kind: RunKind, concurrency: number, handle: (runId: string) => Promise<void>) {
      const worker = new Worker<Message>(kind, (job) => handle(job.data.runId), { ...options, concurrency });
      worker.on('error', logError).on('failed', (_job, error) => logError(error));
      return { close: () => worker.close() };
    },

    async ping(): Promise<void> {
      await queues.clean.getWaitingCount();
    },

    async close(): Promise<void> {
      await Promise.all(Object.values(queues).map((queue) => queue.close()));
    },
  };
}

export type RunQueue = ReturnType<typeof connectQueue>;
