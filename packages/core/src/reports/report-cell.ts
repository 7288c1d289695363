import { expertise } from '@emend/policy';
import { z } from 'zod';
import { authorise } from '../access/authorise';
import { startStandingJob } from '../jobs/standing-job';
import { nameCell, readSeenCells, refuseConflicts, withStates } from '../ledger/cells';
import { writeLedger } from '../ledger/changeset';
import { personFactor } from '../ledger/factor-sets';
import { recordFlags } from '../ledger/record';
import { Refusal } from '../refusal';
import { readLiveJobs } from '../routing/live-jobs';
import { isChosen, readRoster } from '../routing/roster';
import { readHeads } from '../snapshot/head';
import { defineUseCase, field } from '../use-case';

/** A person's flag. It goes to each job that has them among its detectors, or else to the standing job. */
export const reportCell = defineUseCase(
  z.object({ ...field.write, ...field.cell, note: field.note, suggestion: field.value.optional() }),
  async (context, input) => {
    const { actor, db } = context;
    const { columnId, row, note, suggestion } = input;
    const { table, role } = await authorise(context, input.tableId, 'report');
    const { datasetId } = table;
    const seen = await readSeenCells(context, table, input.basedOn, [input]);
    const [reporter] = await readRoster(context, datasetId, await readHeads(db, datasetId), actor.id);
    const takers = (await readLiveJobs(context, datasetId)).filter(
      ({ cells, detectors }) => cells.get(columnId)?.[row] && isChosen(reporter, detectors, 'detect'),
    );
    const confidence = expertise(
      reporter.records.detect.get(columnId) ?? { correct: 0, judged: 0 },
      reporter.knowledge.some(({ columns, rows }) => columns.includes(columnId) && (rows?.[row] ?? true)),
    );

    return writeLedger(context, { ...input, role }, async (writer) => {
      await refuseConflicts(writer, seen, ['rejected', 'flagged', 'proposed', 'reported']);
      const [{ state }] = await withStates(writer, seen);
      if (state.flags.some(({ personId }) => personId === actor.id)) {
        throw new Refusal('conflict', 'You have already reported this cell.');
      }
      // Started in any case, to take the report over should its job be cancelled.
      const standing = await startStandingJob(writer.tx, datasetId, actor);
      const jobRunIds = takers.length > 0 ? takers.map(({ id }) => id) : [standing];
      const changeset = await writer.append({
        kind: 'report',
        summary: `Reported ${nameCell(seen[0])}`,
        jobRunIds,
      });
      const factors = [personFactor('detector', actor)];
      await recordFlags(writer.tx, changeset, [
        { columnId, row, value: state.value, confidence, reason: note ?? '', suggestion, factors },
      ]);
    });
  },
);
