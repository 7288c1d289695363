import type { ColumnFindings } from '@emend/table';
import type { Run } from '../../generated/client';
import { publishRun } from '../../platform/runs/lease';
import { requestRouting } from '../../platform/runs/request-routing';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { readStanding } from '../factors/suspensions';
import type { LearningInput } from '../runs/learning-input';
import { countChanges } from './count-changes';
import { packFindings } from './packing';
import { separateTidyings } from './separate-tidyings';
import {
  areKept,
  copyFindings,
  type KeptFindings,
  openFindings,
  storeFindings,
  totalsOf,
} from './stored-findings';

/** Someone may still be looking at an earlier run's proposals, and must be able to decide just those. */
const RUNS_KEPT = 5;

export async function publishFindings(
  services: Services,
  run: Run,
  input: LearningInput,
  found: readonly (ColumnFindings | KeptFindings)[],
): Promise<void> {
  const { table, labels } = input;
  const stands = await readStanding(services.db, table);
  const findings = [...found];
  const packed = new Map<number, Uint8Array<ArrayBuffer>>();
  for (const [position, { id }] of table.columns.entries()) {
    const given = found[position];
    if (areKept(given) && stands(given)) continue;
    const column = await openFindings(services.db, given, id);
    const proposals = column.proposals.whereKind(stands);
    const separate = separateTidyings(proposals.countKinds().map(({ kind }) => kind));
    const standing = {
      ...column,
      flags: column.flags.whereKind(stands),
      proposals: proposals.withKinds(separate),
    };
    findings[position] = standing;
    packed.set(id, await packFindings(standing));
  }
  const changedCount = await countChanges(services, input, findings);
  const totals = findings.map((column) => (areKept(column) ? column : totalsOf(column)));
  const total = (name: 'flagCount' | 'proposalCount' | 'sureCount') =>
    totals.reduce((sum, column) => sum + column[name], 0);
  const store = async (tx: Transaction) => {
    for (const [columnId, bytes] of packed) await storeFindings(tx, { runId: run.id, columnId }, bytes);
    await copyFindings(
      tx,
      findings.filter(areKept).map(({ runId }) => runId),
      run.id,
    );
  };
  const publish = async (tx: Transaction) => {
    await tx.run.update({
      where: { id: run.id },
      data: {
        labelCount: labels.filter(({ isIncidental }) => !isIncidental).length,
        flagCount: total('flagCount'),
        proposalCount: total('proposalCount'),
        sureCount: total('sureCount'),
        changedCount,
      },
    });
    const outdated = await tx.run.findMany({
      where: { tableId: table.id, findings: { some: {} } },
      orderBy: { createdAt: 'desc' },
      skip: RUNS_KEPT,
    });
    // Each review starts a run, so whoever works through a long list of patterns would lose it halfway.
    const lastReview = await tx.changeset.findFirst({
      where: { tableId: table.id, kind: 'review', runId: { not: null } },
      orderBy: { version: 'desc' },
    });
    const dropped = outdated.flatMap(({ id }) => (id === lastReview?.runId ? [] : id));
    // A release's list of what was unresolved is made from its run's.
    await tx.findings.deleteMany({ where: { runId: { in: dropped }, run: { releases: { none: {} } } } });
    // A job may be waiting for a new file's first findings, to choose its cells by.
    return changedCount === null ? requestRouting(tx, { id: table.datasetId }) : [];
  };
  const runs = await publishRun(services, run, publish, store);
  for (const next of runs ?? []) services.queue.wake(next);
}
