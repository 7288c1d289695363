import { setTimeout } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import type { Prisma, Run } from '../../generated/client';
import { Refusal, type RefusalCode } from '../refusal';
import { hasLiveWorker } from '../services/health';
import type { Services } from '../services/services';
import type { TableHead } from '../table/head';
import type { Actor } from '../use-case';
import { isActive } from './active';
import { publishRun } from './lease';

/**
 * The part of a request that computes over whole columns. It checks no permission and writes nothing, so it can run
 * in any process, and more than once. Its input and result are plain data.
 */
export interface HeavyWork<Input, Result> {
  readonly name: string;
  compute(services: Services, input: Input): Promise<Result>;
}

export const heavyWork = <Input, Result>(
  name: string,
  compute: (services: Services, input: Input) => Promise<Result>,
): HeavyWork<Input, Result> => ({ name, compute });

type Answer<Result> = { result: Result } | { refusal: { code: RefusalCode; message: string } };

const FORMAT = 1;
/** On fewer, handing the work over takes longer than doing it. */
const FEWEST_CELLS = 50_000;
const LONGEST_WAIT_MS = 600_000;
const [FIRST_POLL_MS, LAST_POLL_MS] = [20, 500];

export async function requestWork<Input>(
  { db, queue }: Services,
  requesterId: string,
  { name }: HeavyWork<Input, unknown>,
  input: Input,
): Promise<string> {
  const question = serialize({ format: FORMAT, name, input });
  const run = await db.run.create({
    data: { kind: 'request', requesterId, question },
    omit: { question: true },
  });
  queue.wake(run);
  return run.id;
}

async function waitForAnswer<Result>({ db }: Services, id: string): Promise<Answer<Result>> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (let pause = FIRST_POLL_MS; Date.now() < deadline; pause = Math.min(1.25 * pause, LAST_POLL_MS)) {
    await setTimeout(pause);
    const run = await db.run.findUnique({
      where: { id },
      select: { state: true, answer: true, error: true },
    });
    if (run?.answer) return deserialize(run.answer);
    if (run && !isActive(run)) throw new Error(`A request's run ended with no answer. ${run.error}`);
  }
  throw new Refusal('tooMany', 'No worker finished this in ten minutes. Try again when they are less busy.');
}

/**
 * Has a worker do the work on these tables, and waits for its answer, so that this process stays free for other
 * requests. It is done here if the tables are small, no worker is running, or no person asks, as in a worker.
 */
export async function offload<Input, Result>(
  context: Services & { readonly actor?: Actor },
  work: HeavyWork<Input, Result>,
  tables: readonly TableHead[],
  input: Input,
): Promise<Result> {
  const cellCount = tables.reduce((sum, { rowIdCount, columns }) => sum + rowIdCount * columns.length, 0);
  if (!context.actor || cellCount < FEWEST_CELLS || !(await hasLiveWorker(context))) {
    return work.compute(context, input);
  }
  const id = await requestWork(context, context.actor.id, work, input);
  const answer = await waitForAnswer<Result>(context, id).finally(() => forgetRequests(context, { id }));
  if ('refusal' in answer) throw new Refusal(answer.refusal.code, answer.refusal.message);
  return answer.result;
}

/** The worker's half. */
export async function answerRequest(
  services: Services,
  run: Run,
  known: readonly HeavyWork<never, unknown>[],
): Promise<void> {
  const { format, name, input } = deserialize(run.question as Uint8Array);
  const work = known.find((candidate) => candidate.name === name);
  if (!work || format !== FORMAT)
    throw new Refusal('conflict', 'The worker and the web app are of different versions.');
  const answer: Answer<unknown> = await work.compute(services, input as never).then(
    (result) => ({ result }),
    (error) => {
      if (error instanceof Refusal) return { refusal: { code: error.code, message: error.message } };
      throw error;
    },
  );
  await publishRun(services, run, (tx) =>
    tx.run.updateMany({ where: { id: run.id }, data: { answer: serialize(answer) } }),
  );
}

/** Clears away these requests' runs, by default those that nobody can still be waiting for. A failure stays on record, without its data. */
export async function forgetRequests(
  { db }: Services,
  which: Prisma.RunWhereInput = { createdAt: { lt: new Date(Date.now() - LONGEST_WAIT_MS) } },
): Promise<void> {
  const where = { ...which, kind: 'request' as const };
  await db.run.deleteMany({ where: { ...where, state: { not: 'failed' } } });
  await db.run.updateMany({ where: { ...where, question: { not: null } }, data: { question: null } });
}
