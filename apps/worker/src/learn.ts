import { Refusal, type Services } from '@emend/core';
import type { MethodName } from '@emend/core/methods';
import {
  type LearningInput,
  publishColumn,
  publishFindings,
  publishTasks,
  ROWS_QUEUED,
  readColumnInput,
  readImportedTable,
  readLearningInput,
  readTakenRows,
} from '@emend/core/worker';
import { ENGINE_VERSION } from '@emend/engine';
import { readBriefings } from './briefing';
import type { OpenCleaner } from './cleaners';
import { byColumnGroup, type ColumnGroup, columnGroupsOf, labelsFor, tableFor } from './column-groups';
import { fanOut, shouldFanOut } from './fan-out';
import type { Handler } from './handler';

/** The two runs that follow each label: choosing the next rows, and cleaning the table, whole or by column. */
export function learningHandlers(
  services: Services,
  openCleaner: OpenCleaner,
  fanOutRows: number,
): Record<'sample' | 'clean' | 'column', Handler> {
  const cleanerFor = async ({ table, present, method, seed }: LearningInput, group: ColumnGroup) =>
    openCleaner({
      cacheKey: `${table.id}/${table.layout?.version ?? table.loadedAt}/${group.key}`,
      method: method as MethodName,
      seed,
      present,
      briefing: (await readBriefings(services, table))(group),
      readTable: async () => tableFor(group, await readImportedTable(services, table)),
    });

  return {
    async sample(run, watch) {
      const input = await readLearningInput(services, run);
      const request = { count: ROWS_QUEUED, exclude: await readTakenRows(services.db, input.table.id) };
      // A choice of rows quotes nothing, so it may draw on every column.
      const [everyone] = columnGroupsOf(input.table.columns.map(() => ({ hiddenFrom: [] })));
      const rows = await (await cleanerFor(input, everyone)).nextRows(input.labels, request, watch);
      await publishTasks(services, run, input.table.id, rows);
    },
    async clean(run, watch) {
      const input = await readLearningInput(services, run);
      const findings = shouldFanOut(input, fanOutRows)
        ? await fanOut(services, run, input, watch)
        : await byColumnGroup(columnGroupsOf(input.table.columns), async (group) =>
            (await cleanerFor(input, group)).clean(labelsFor(group, input.labels), watch),
          );
      await publishFindings(services, run, input, findings);
    },
    async column(run, watch) {
      if (run.engineVersion !== ENGINE_VERSION) {
        throw new Refusal(
          'conflict',
          'The workers run different releases of Emend. Update them all, and run again.',
        );
      }
      const { position, ...input } = await readColumnInput(services, run);
      const [group] = columnGroupsOf(input.table.columns).filter(({ isOwn }) => isOwn[position]);
      const cleaner = await cleanerFor(input, group);
      const [findings] = await cleaner.clean(labelsFor(group, input.labels), watch, position);
      await publishColumn(services, run, input.table, findings);
      services.log.info({ runId: run.id, parentId: run.parentId }, 'Cleaned a column');
    },
  };
}
