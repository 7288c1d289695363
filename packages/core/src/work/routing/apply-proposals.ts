import { randomUUID } from 'node:crypto';
import { groupBy } from '@emend/table';
import { counted } from '@emend/text/words';
import { withStates } from '../../ledger/cells';
import { LedgerWriter } from '../../ledger/changeset';
import { recordDecisions } from '../../ledger/record';
import type { Services } from '../../platform/services/services';
import { withTableLock } from '../../platform/table/lock-table';
import type { Need } from './find-needs';

/** Applies the proposals of jobs that have no validators, as "not validated", in the name of the job's starter. */
export async function applyProposals(services: Services, needs: readonly Need[]): Promise<void> {
  const due = needs.filter(({ step, job }) => step === 'apply' && job.state === 'running');
  for (const cells of groupBy(due, ({ job, column }) => `${job.id}/${column.id}`).values()) {
    const [{ job, table, column }] = cells;
    const runs = await withTableLock(services, table.id, async (tx, locked) => {
      if (locked.loadedAt !== table.loadedAt) return [];
      const writer = new LedgerWriter(services, tx, locked, {
        tableId: table.id,
        authorId: job.starter.id,
        role: 'admin',
        basedOn: table.version,
        idempotencyKey: randomUUID(),
      });
      // People have gone on working since the needs were read.
      const isRunning = await tx.jobRun.count({ where: { id: job.id, state: 'running' } });
      const isUnprotected = await tx.column.count({ where: { id: column.id, isProtected: false } });
      const decisions = (await withStates(writer, cells)).flatMap(({ row, state: { proposals } }) => {
        const own = proposals.find(({ jobRunIds }) => jobRunIds.includes(job.id));
        if (!own || proposals.some(({ value }) => value !== own.value)) return [];
        return {
          columnId: column.id,
          row,
          kind: 'applied' as const,
          value: own.value,
          repairVersion: own.repairVersion,
        };
      });
      if (!isRunning || !isUnprotected || decisions.length === 0) return [];
      const summary = `Applied ${counted(decisions.length, 'repair')} in ${column.title} for “${job.name}”, not validated`;
      await recordDecisions(
        tx,
        await writer.append({ kind: 'program', summary, jobRunIds: [job.id] }),
        decisions,
      );
      return writer.finish();
    });
    for (const run of runs) services.queue.wake(run);
  }
}
