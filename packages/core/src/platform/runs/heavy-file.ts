import { byteSize } from '@emend/text/words';
import type { Run } from '../../generated/client';
import { inParts } from '../parts';
import { hasLiveWorker } from '../services/health';
import type { Services } from '../services/services';
import type { TableHead } from '../table/head';
import type { SignedInContext } from '../use-case';
import {
  answerRequest,
  areLarge,
  forgetRequests,
  type HeavyWork,
  type RunWatch,
  requestWork,
  type Titles,
  watchRun,
} from './heavy-work';

/** Heavy work whose result is a file. Whatever it can refuse, it refuses before the first byte. */
type FileWork<Input> = HeavyWork<Input, AsyncIterable<Uint8Array>>;

/** The worker's half. It writes at its own pace, however slow the client, and its answer is the number of parts. */
export function writeDownload(
  services: Services,
  run: Run,
  known: Titles<AsyncIterable<Uint8Array>>,
  watch: RunWatch,
): Promise<void> {
  return answerRequest(services, run, known, watch, async (file, report) => {
    let [count, size] = [0, 0];
    for await (const part of inParts(file)) {
      size += part.length;
      report(`${byteSize(size)} so far`);
      const stored = await services.db.$executeRaw`
        INSERT INTO "DownloadPart" ("runId", attempt, index, bytes)
        SELECT id, attempt, ${count++}, ${part} FROM "Run"
        WHERE id = ${run.id}::uuid AND attempt = ${run.attempt} AND state = 'running' FOR KEY SHARE`;
      // The run has gone or is another attempt's, so no answer will be published either.
      if (stored === 0) break;
    }
    return count;
  });
}

/** The parts of one attempt, as they come, and all of them or an error. The run ends with the reading. */
async function* readParts(services: Services, runId: string, signal?: AbortSignal) {
  const { db } = services;
  try {
    let [begun, index] = [0, 0];
    const nextPart = () =>
      watchRun<number, Uint8Array | null>(
        services,
        runId,
        async ({ attempt, answer }) => {
          // Another attempt need not write the same bytes.
          if (index > 0 && attempt !== begun) throw new Error('A worker stopped in the middle of a download');
          if (answer?.result === index) return null;
          begun = attempt;
          const [part] = await db.$queryRaw<{ hex: string }[]>`
            DELETE FROM "DownloadPart" WHERE ("runId", attempt, index) = (${runId}::uuid, ${attempt}, ${index})
            RETURNING encode(bytes, 'hex') AS hex`;
          if (answer && !part) throw new Error('A part of a download has been lost');
          return part && Buffer.from(part.hex, 'hex');
        },
        signal,
      );
    for (let part = await nextPart(); part; index++, part = await nextPart()) {
      // Its age counts from the newest part taken, so that the sweep can tell a slow download from a dead one.
      await db.run.updateMany({ where: { id: runId }, data: { createdAt: new Date() } });
      yield part;
    }
  } finally {
    await forgetRequests(services, { id: runId });
  }
}

/** Waits for the first chunk, so that a refusal is thrown while it can still be the response. */
async function beginStream({ log }: Services, file: AsyncIterable<Uint8Array>, signal?: AbortSignal) {
  const chunks = file[Symbol.asyncIterator]();
  const first = await chunks.next();
  const cancel = async () => {
    await chunks.return?.().catch((err) => log.warn({ err }, 'A download could not be cleared away'));
  };
  const pass = (controller: ReadableStreamDefaultController, chunk: IteratorResult<Uint8Array>) =>
    chunk.done ? controller.close() : controller.enqueue(chunk.value);
  return new ReadableStream<Uint8Array>({
    start(controller) {
      pass(controller, first);
      // If the client leaves before the response begins, nobody reads this stream, or cancels it.
      const stop = () => {
        controller.error(signal?.reason);
        return cancel();
      };
      if (signal?.aborted) return stop();
      signal?.addEventListener('abort', stop);
    },
    pull: async (controller) => pass(controller, await chunks.next()),
    cancel,
  });
}

/**
 * As `offload`, for a file about one table, which can be read while it is being written. A stream that cannot be
 * finished ends in an error, and never just ends. `signal` says that the client has gone.
 */
export async function offloadFile<Input>(
  context: SignedInContext,
  work: FileWork<Input>,
  table: TableHead,
  input: Input,
  signal?: AbortSignal,
): Promise<ReadableStream<Uint8Array>> {
  const run = { kind: 'download', requesterId: context.actor.id, datasetId: table.datasetId } as const;
  const file =
    areLarge([table]) && (await hasLiveWorker(context))
      ? readParts(context, await requestWork(context, run, work, input), signal)
      : await work.compute(context, input);
  return beginStream(context, file, signal);
}
