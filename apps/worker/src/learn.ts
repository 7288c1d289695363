import type { Services } from '@emend/core';
import type { MethodName } from '@emend/core/methods';
import {
  type LearningInput,
  publishFindings,
  publishTasks,
  ROWS_QUEUED,
  readImportedTable,
  readLearningInput,
  readReferences,
  readTakenRows,
} from '@emend/core/worker';
import { type Audience, audiencesOf, byAudience, labelsFor, tableFor } from './audiences';
import type { OpenCleaner } from './cleaners';
import type { Handler } from './handler';

/** The two runs that follow each label: choosing the next rows, and cleaning the table. */
export function learningHandlers(
  services: Services,
  openCleaner: OpenCleaner,
): Record<'sample' | 'clean', Handler> {
  const cleanerFor = async ({ table, present, method, seed }: LearningInput, audience: Audience) =>
    openCleaner({
      ...{
        cacheKey: `${table.id}/${table.loadedAt}/${audience.key}`,
        method: method as MethodName,
        seed,
        present,
      },
      references: await readReferences(services, table),
      readTable: async () => tableFor(audience, await readImportedTable(services, table)),
    });

  return {
    async sample(run, watch) {
      const input = await readLearningInput(services, run);
      const request = { count: ROWS_QUEUED, exclude: await readTakenRows(services.db, input.table.id) };
      // A choice of rows quotes nothing, so it may draw on every column.
      const [everyone] = audiencesOf(input.table.columns.map(() => ({ hiddenFrom: [] })));
      const rows = await (await cleanerFor(input, everyone)).nextRows(input.labels, request, watch);
      await publishTasks(services, run, input.table.id, rows);
    },
    async clean(run, watch) {
      const input = await readLearningInput(services, run);
      const findings = await byAudience(audiencesOf(input.table.columns), async (audience) =>
        (await cleanerFor(input, audience)).clean(labelsFor(audience, input.labels), watch),
      );
      await publishFindings(services, run, input, findings);
    },
  };
}
