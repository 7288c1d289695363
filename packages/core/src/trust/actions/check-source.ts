import { z } from 'zod';
import { authoriseSource } from '../../cleaning/factors/sources';
import { readHeads } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { ANYONE } from '../../work/jobs/definition';
import { startJob } from '../../work/jobs/start-job';
import { samplingSchema } from '../../work/picks/sampling';

const MAX_NAME_LENGTH = 200;

/** Starts a job that validates a source's repairs: those that say most about whether it is at fault, or any of them. */
export const checkSource = defineUseCase(
  z.object({
    factorId: field.index,
    jobId: field.id,
    strategy: z.enum(['isolate', 'again']),
    verdicts: samplingSchema.shape.verdicts,
  }),
  async (context, { factorId, jobId, strategy, verdicts }) => {
    const { datasetId, source } = await authoriseSource(context, factorId, 'manage');
    const tables = (await readHeads(context, datasetId)).filter(({ id }) =>
      source.factors.some(({ tableId }) => tableId === id),
    );
    const cells = tables.map(({ id, columns }) => ({
      tableId: id,
      columnIds: columns.map((column) => column.id),
    }));
    // A job's name is shown to all who work on it, and a rule's name may quote a column that some of them cannot see.
    const isPrivate =
      source.kind === 'rule' &&
      tables.some(({ columns }) => columns.some(({ hiddenFrom }) => hiddenFrom.length > 0));
    const name =
      `${strategy === 'isolate' ? 'Investigate' : 'Check'} ${isPrivate ? 'a rule' : source.name}`.slice(
        0,
        MAX_NAME_LENGTH,
      );
    return startJob(context, {
      datasetId,
      jobId,
      name,
      definition: { cells, validators: ANYONE, sampling: { strategy, verdicts, factorId } },
    });
  },
);
