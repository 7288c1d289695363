import { setTimeout } from 'node:timers/promises';
import type { Services } from '@emend/core';
import {
  baseKey,
  type ColumnOrder,
  checkColumnRuns,
  isOvertaken,
  type LearningTable,
  openFindings,
  orderColumnRuns,
  type Run,
  readColumnResults,
} from '@emend/core/worker';
import { type ColumnJob, ENGINE_VERSION, type Watch } from '@emend/engine';
import type { LabelledRow } from '@emend/table';
import type { Briefing } from './briefing';
import { type ColumnGroup, labelsFor } from './column-groups';
import { type ColumnQuestion, QUESTION_FORMAT, sharingIn } from './column-run';
import { BRIEFING, type Desk } from './desk';
import { digestOf } from './digest';
import { Overtaken } from './execute-run';
import type { TableView } from './table-desk';

/** Below this, a column takes less time to clean than to hand over. */
export const FAN_OUT_ROWS = 50_000;
/** The parent looks at its children less often the more they seem to have left, as each look takes CPU time from them. */
const [LEAST_PAUSE_MS, MOST_PAUSE_MS, PAUSE_SHARE] = [25, 250, 0.1];
/** Where each step ends on the progress bar. The rest is for storing the findings. */
const [STUDIED, PLANNED, CLEANED] = [0.25, 0.35, 0.95];
/** Past this, a run that has been overtaken is worth finishing. */
const NO_RETURN = 0.65;

export const shouldFanOut = ({ table }: LearningTable, minRows: number): boolean =>
  table.rowCount >= minRows && table.columns.length > 1;

/** The work on the columns that the same people can see. */
export interface Share {
  readonly group: ColumnGroup;
  readonly briefing: Briefing;
  readonly view: TableView;
  readonly desk: Desk;
}

const ask = ({ view }: Share, digest: string, job: ColumnJob): ColumnOrder => ({
  digest: digestOf(QUESTION_FORMAT, ENGINE_VERSION, digest),
  scope: view.scope,
  question: { format: QUESTION_FORMAT, view, job } satisfies ColumnQuestion,
});

/** For the children: the briefing as the parent read it, which may change meanwhile. */
async function briefingOrder({ view: { scope }, desk, briefing }: Share): Promise<ColumnOrder> {
  return {
    digest: digestOf(QUESTION_FORMAT, scope),
    scope,
    shares: new Map([[BRIEFING, await desk.check(briefing)]]),
  };
}

/** Those of each share's jobs that are on a column which it may read, heaviest first. */
const inOrder = (shares: readonly Share[], jobsOfEach: readonly (readonly ColumnJob[])[]) =>
  shares
    .flatMap((share, at) =>
      jobsOfEach[at].flatMap((job) => (share.group.mayRead[job.column] ? { share, job } : [])),
    )
    .sort((a, b) => b.job.weight - a.job.weight);

/** All that a job's result depends on. */
function jobOrder({ table }: LearningTable, share: Share, job: ColumnJob): ColumnOrder {
  const { method, seed, header, departed } = share.desk.request;
  const { evidenceKey, columns: settings, rules } = share.briefing;
  const cellsOf = (position: number) =>
    share.group.mayRead[position] && baseKey(table, table.columns[position].id);
  const digest = digestOf(
    [method, seed, header, job.column, job.brief],
    [table.load.version, table.layout?.rowsAt, table.rowIdCount, departed],
    job.reads.map((position) => [position, cellsOf(position), settings?.[position]]),
    // A rule may read any column.
    [evidenceKey, rules.factors.length > 0 && header.map((_, position) => cellsOf(position))],
  );
  return { ...ask(share, digest, job), columnId: table.columns[job.column].id };
}

/**
 * Has each column studied, and then cleaned, by a run of its own, and gives each column's findings. Those runs have their
 * own queue, so the parent never holds what they need. It only plans and gathers.
 */
export async function fanOut(
  services: Services,
  run: Run,
  input: LearningTable,
  readLabels: () => Promise<LabelledRow[]>,
  shares: readonly Share[],
  { signal, onProgress }: Required<Watch>,
) {
  const started = Date.now();
  // The stages name and count no columns, as some may be hidden from whoever is watching.
  async function follow(ids: string[], stage: string, from: number, until: number) {
    for (let lookedAt = Date.now(); ; ) {
      const { isDone, fraction: share } = await checkColumnRuns(services, run, ids);
      const fraction = from + (until - from) * share;
      onProgress({ stage, fraction });
      if (isDone) return;
      if (fraction < NO_RETURN && Date.now() - lookedAt >= MOST_PAUSE_MS) {
        await giveWay();
        lookedAt = Date.now();
      }
      const due = PAUSE_SHARE * (1 - share) * (Date.now() - started);
      const pause = Math.min(MOST_PAUSE_MS, Math.max(LEAST_PAUSE_MS, due));
      await setTimeout(pause, undefined, { signal });
    }
  }
  async function giveWay() {
    if (await isOvertaken(services, run)) throw new Overtaken();
  }

  const open = async ({ desk, briefing }: Share, reads?: number[]) =>
    desk.open(await desk.read(reads), await desk.check(briefing), sharingIn(services, input.table.id, desk));

  for (let round = 0, from = 0; ; round++) {
    const listed = shares.map(async (share) =>
      (await open(share, round === 0 ? [] : undefined)).studies(round, { signal }),
    );
    const orders = inOrder(shares, await Promise.all(listed)).map(({ share, job }) =>
      ask(share, `${share.view.scope}/${round}/${job.column}`, job),
    );
    if (round === 0) orders.push(...(await Promise.all(shares.map(briefingOrder))));
    if (orders.length === 0) break;
    const ids = await orderColumnRuns(services, run, `study ${round}`, orders);
    const until = (from + STUDIED) / 2;
    await Promise.all([follow(ids, 'Studying each column', from, until), readLabels()]);
    from = until;
  }

  onProgress({ stage: 'Learning from the labels', fraction: STUDIED });
  const labels = await readLabels();
  const plans = await Promise.all(
    shares.map(async (share) =>
      (await open(share)).plan(share.desk.rows.labels(labelsFor(share.group, labels)), { signal }),
    ),
  );
  const jobs = inOrder(
    shares,
    plans.map((plan) => plan.jobs),
  );
  await giveWay();
  const orders = jobs.map(({ share, job }) => jobOrder(input, share, job));
  const ids = await orderColumnRuns(services, run, 'clean', orders);
  await follow(ids, 'Cleaning each column', PLANNED, CLEANED);

  const results = await readColumnResults(services, ids);
  const findings: Parameters<typeof openFindings>[1][] = [];
  for (const [index, share] of shares.entries()) {
    const own = new Map(
      jobs.flatMap((each, at) => (each.share === share ? [[each.job.column, results[at]]] : [])),
    );
    const amendments = plans[index].gather(input.table.columns.map((_, column) => own.get(column)?.notes));
    const { rows } = share.desk;
    for (const [column, { findings: kept }] of own) {
      if (!share.group.isOwn[column]) continue;
      const amend = amendments[column];
      findings[column] = kept;
      if (!amend && !rows.hasGaps) continue;
      const found = await openFindings(services.db, kept, input.table.columns[column].id);
      findings[column] = rows.restore(amend?.(found) ?? found);
    }
  }
  return findings;
}
