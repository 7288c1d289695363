import type { EventEmitter } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import {
  type BackendFactory,
  createPostgresBackend,
  createRedisBackend,
  type IQueueBackend,
  withBackend,
} from 'bullmq';
import type { Logger } from 'pino';
import type { RunKind } from '../../generated/client';
import { polledQueue } from './polled-queue';
import { isBehindPooler } from './pooler';
import type { Timing } from './timing';

export interface QueueSettings {
  readonly databaseUrl: string;
  readonly redisUrl?: string;
  /** Keeps installations that share a Redis apart. */
  readonly redisPrefix?: string;
}

export interface QueuedRun {
  readonly id: string;
  readonly kind: RunKind;
  readonly attempt?: number;
}

interface Message {
  readonly runId: string;
}

const CLOSE_WAIT_MS = 2000;

/** While Redis is down, BullMQ waits for it to come back, even in order to close. */
const unlessDown = (work: Promise<unknown>) =>
  Promise.race([work, setTimeout(CLOSE_WAIT_MS, undefined, { ref: false })]);

async function chooseTransport(
  { databaseUrl, redisUrl, redisPrefix = 'emend' }: QueueSettings,
  logError: (error: Error) => void,
): Promise<{ backend: unknown; options: { connection: object }; close?(): Promise<void> }> {
  if (redisUrl) {
    const options = { connection: { url: redisUrl }, prefix: redisPrefix };
    return { backend: createRedisBackend, options };
  }
  if (await isBehindPooler(databaseUrl)) return polledQueue(databaseUrl, logError);
  // BullMQ borrows connections without listening to them, so losing one would end the process.
  const onConnect = (client: EventEmitter) => void client.on('error', logError);
  const connection = { connectionString: databaseUrl, max: 2, onConnect };
  return { backend: createPostgresBackend, options: { connection } };
}

/** Wakes workers. Each kind of run has its own queue, so that an import cannot hold up the next row to label. */
export function connectQueue(settings: QueueSettings, { leaseMs, sweepMs }: Timing, log: Logger) {
  const logError = (error: Error) => log.warn({ err: error }, 'The queue reported an error');
  // How soon a consumer notices a message that a dead worker took, a lost signal, or a server that is back.
  const recovery = {
    lockDuration: leaseMs,
    stalledInterval: leaseMs,
    drainDelay: Math.ceil(sweepMs / 1000),
    runRetryDelay: sweepMs,
  };
  const queues = new Map<RunKind, InstanceType<Awaited<ReturnType<typeof reach>>['Queue']>>();
  const sending = new Set<Promise<unknown>>();
  let isClosed = false;
  let transport: ReturnType<typeof chooseTransport> | undefined;

  async function reach() {
    transport ??= chooseTransport(settings, logError).catch((error) => {
      transport = undefined;
      throw error;
    });
    const { backend, options } = await transport;
    return { ...withBackend(backend as BackendFactory<IQueueBackend, object>), options };
  }

  /** BullMQ never retries a first connection to Postgres that failed, so such a queue is not kept. */
  async function open(kind: RunKind) {
    if (isClosed) throw new Error('The queue is closed');
    const { Queue, options } = await reach();
    const queue = queues.get(kind) ?? new Queue<Message>(kind, options).on('error', logError);
    queues.set(kind, queue);
    try {
      await queue.waitUntilReady();
      return queue;
    } catch (error) {
      if (queues.get(kind) === queue) queues.delete(kind);
      await queue.close();
      throw error;
    }
  }

  return {
    /**
     * Neither waits nor throws: the run is safe in Postgres, and a worker's sweep will find it. With `once`,
     * a message that is still waiting is not doubled.
     */
    wake({ id, kind, attempt = 0 }: QueuedRun, { once = false } = {}): void {
      // An outside agent comes for its own.
      if (kind === 'outside') return;
      // The message of an earlier attempt may still be in the hands of a worker that has died.
      const jobId = once ? `run-${id}-${attempt}` : undefined;
      const sent = open(kind)
        .then((queue) =>
          queue.add(kind, { runId: id }, { jobId, removeOnComplete: true, removeOnFail: true }),
        )
        .catch(logError)
        .finally(() => sending.delete(sent));
      sending.add(sent);
    },

    consume(kind: RunKind, concurrency: number, handle: (runId: string) => Promise<void>) {
      const handling = new Set<Promise<void>>();
      const receive = async ({ data }: { data: Message }) => {
        const handled = handle(data.runId);
        handling.add(handled);
        await handled.finally(() => handling.delete(handled));
      };
      let worker: { close(): Promise<void> } | undefined;
      const stopping = new AbortController();
      async function start() {
        const { Worker, options } = await reach();
        if (stopping.signal.aborted) return;
        worker = new Worker<Message>(kind, receive, { ...options, ...recovery, concurrency })
          .on('error', logError)
          .on('failed', (_job, error) => logError(error));
      }
      const keepTrying = (): Promise<void> =>
        start().catch((error) => {
          logError(error);
          return setTimeout(sweepMs, undefined, { signal: stopping.signal }).then(keepTrying, () => {});
        });
      void keepTrying();
      return {
        /** Takes no more messages, and waits for those in hand. */
        async close(): Promise<void> {
          stopping.abort();
          const closed = Promise.resolve(worker?.close());
          await Promise.allSettled(handling);
          await unlessDown(closed);
        },
      };
    },

    async ping(): Promise<void> {
      await (await open('clean')).getWaitingCount();
    },

    /** Sends what is on its way first, unless the queue is down. */
    async close(): Promise<void> {
      isClosed = true;
      await unlessDown(Promise.all(sending));
      await unlessDown(Promise.all([...queues.values()].map((queue) => queue.close())));
      await unlessDown(Promise.allSettled([transport?.then(({ close }) => close?.())]));
    },
  };
}

export type RunQueue = ReturnType<typeof connectQueue>;
