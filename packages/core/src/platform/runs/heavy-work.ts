import { setTimeout } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import type { Prisma, Run, RunKind } from '../../generated/client';
import { Refusal, type RefusalCode } from '../refusal';
import { hasLiveWorker } from '../services/health';
import type { Services, WorkInHand } from '../services/services';
import type { TableHead } from '../table/head';
import type { Actor, SignedInContext } from '../use-case';
import { isActive } from './active';
import { held, publishRun } from './lease';

/**
 * The part of a request that computes over whole columns. It may run in any process, and more than once, so it writes
 * nothing, or only under an idempotency key. Its input and result are plain data.
 */
export interface HeavyWork<Input, Result> {
  readonly name: string;
  compute(services: Services, input: Input): Promise<Result>;
}

export const heavyWork = <Input, Result>(
  name: string,
  compute: (services: Services, input: Input) => Promise<Result>,
): HeavyWork<Input, Result> => ({ name, compute });

/** A write that a worker makes in a person's name. It authorises them again, as they may lose their role while it waits. */
export const heavyWrite = <Input, Result>(
  name: string,
  write: (context: SignedInContext, input: Input) => Promise<Result>,
) =>
  heavyWork(name, (services, { actor, ...input }: Input & { actor: Actor }) =>
    write({ ...services, actor }, input as Input),
  );

/** The kinds of run that a request waits for. Files have their own queue, or a few would hold up every preview. */
export const AWAITED_KINDS: RunKind[] = ['request', 'download'];

type Answer<Result> =
  { result: Result } | { refusal: { code: RefusalCode; message: string; field?: string } };

const FORMAT = 1;
/** On fewer, handing the work over takes longer than doing it. */
const FEWEST_CELLS = 50_000;
const LONGEST_WAIT_MS = 600_000;
const [FIRST_POLL_MS, LAST_POLL_MS] = [20, 100];

const cancelled = () => new Refusal('conflict', 'That was cancelled, and nothing has changed.');

export const areLarge = (tables: readonly TableHead[]): boolean =>
  tables.reduce((sum, { rowIdCount, columns }) => sum + rowIdCount * columns.length, 0) >= FEWEST_CELLS;

export async function requestWork<Input>(
  { db, queue }: Services,
  fields: { requesterId: string; kind?: RunKind; datasetId?: string },
  { name }: HeavyWork<Input, unknown>,
  input: Input,
): Promise<string> {
  const question = serialize({ format: FORMAT, name, input });
  const run = await db.run.create({
    data: { kind: 'request', ...fields, question },
    omit: { question: true },
  });
  queue.wake(run);
  return run.id;
}

/** Looks at the run, less and less often, until `look` finds something. Throws if the run is refused or fails. */
export async function watchRun<Result, Found>(
  { db }: Services,
  id: string,
  look: (run: { attempt: number; answer?: { result: Result } }) => Promise<Found | undefined>,
  signal?: AbortSignal,
): Promise<Found> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (let pause = FIRST_POLL_MS; Date.now() < deadline; pause = Math.min(1.25 * pause, LAST_POLL_MS)) {
    const run = await db.run.findUnique({
      where: { id },
      select: { state: true, attempt: true, answer: true, error: true },
    });
    if (!run || signal?.aborted) throw new Refusal('conflict', 'This request was called off.');
    if (run.state === 'cancelled') throw cancelled();
    const answer: Answer<Result> | undefined = run.answer ? deserialize(run.answer) : undefined;
    if (answer && 'refusal' in answer) {
      const { code, message, field } = answer.refusal;
      throw new Refusal(code, message, {}, field);
    }
    if (!answer && !isActive(run)) throw new Error(`A request's run ended with no answer. ${run.error}`);
    const found = await look({ attempt: run.attempt, answer });
    if (found !== undefined) return found;
    await setTimeout(pause);
  }
  throw new Refusal('tooMany', 'No worker finished this in ten minutes. Try again when they are less busy.');
}

/**
 * Has a worker do the work, and waits for its answer, so that this process stays free for other requests. It is done
 * here unless `isHeavy`, a worker is running, and a person asks, which in a worker nobody does.
 */
export async function offload<Input, Result>(
  context: Services & { readonly actor?: Actor },
  work: HeavyWork<Input, Result>,
  isHeavy: boolean,
  input: Input,
): Promise<Result> {
  if (!isHeavy || !context.actor || !(await hasLiveWorker(context))) return work.compute(context, input);
  const id = await requestWork(context, { requesterId: context.actor.id }, work, input);
  try {
    return (await watchRun<Result, { result: Result }>(context, id, async ({ answer }) => answer)).result;
  } finally {
    await forgetRequests(context, { id });
  }
}

/** By each piece of work, what it is doing, for whoever waits. */
export type Titles<Result = unknown> = ReadonlyMap<HeavyWork<never, Result>, string>;

/** From the worker that holds a run. */
export interface RunWatch {
  readonly signal: AbortSignal;
  onProgress(progress: { stage: string; fraction: number }): void;
}

const workInHand = (run: Run, { signal, onProgress }: RunWatch): WorkInHand => ({
  report(stage, fraction = 0) {
    signal.throwIfAborted();
    onProgress({ stage, fraction });
  },
  // A cancellation waits for this row, and then finds it finished.
  async commit(tx) {
    const { count } = await tx.run.updateMany({ where: held(run), data: { finishedAt: new Date() } });
    if (count === 0) throw cancelled();
  },
});

/** The worker's half. `store` makes plain data of a result that is not. */
export async function answerRequest<Result>(
  services: Services,
  run: Run,
  known: Titles<Result>,
  watch: RunWatch,
  store: (result: Result, report: (detail: string) => void) => unknown = (result) => result,
): Promise<void> {
  const { format, name, input } = deserialize(run.question as Uint8Array);
  const [work, title = ''] = [...known].find(([candidate]) => candidate.name === name) ?? [];
  if (!work || format !== FORMAT)
    throw new Refusal('conflict', 'The worker and the web app are of different versions.');
  let answer: Answer<unknown>;
  try {
    const inHand = workInHand(run, watch);
    inHand.report(title);
    const result = await work.compute({ ...services, inHand }, input as never);
    answer = { result: await store(result, (detail) => inHand.report(`${title}: ${detail}`)) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    answer = { refusal: { code: error.code, message: error.message, field: error.field } };
  }
  await publishRun(services, run, (tx) =>
    tx.run.updateMany({ where: { id: run.id }, data: { answer: serialize(answer) } }),
  );
}

/** Clears away these requests' runs, by default those that nobody can still be waiting for. A failure stays on record, without its data. */
export async function forgetRequests(
  { db }: Services,
  which: Prisma.RunWhereInput = { createdAt: { lt: new Date(Date.now() - LONGEST_WAIT_MS) } },
): Promise<void> {
  const where = { ...which, kind: { in: AWAITED_KINDS } };
  await db.run.deleteMany({ where: { ...where, state: { not: 'failed' } } });
  await db.downloadPart.deleteMany({ where: { run: where } });
  await db.run.updateMany({ where: { ...where, question: { not: null } }, data: { question: null } });
}
