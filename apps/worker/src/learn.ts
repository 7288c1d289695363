import type { Services } from '@emend/core';
import {
  type LearningInput,
  publishFindings,
  publishTasks,
  ROWS_QUEUED,
  readLearningInput,
  readTakenRows,
} from '@emend/core/worker';
import { readBriefings } from './briefing';
import { byColumnGroup, type ColumnGroup, columnGroupsOf, labelsFor } from './column-groups';
import type { OpenDesk } from './desk';
import { fanOut, type Share, shouldFanOut } from './fan-out';
import type { Handler } from './handler';
import { requestFor, viewFor } from './table-desk';

/** The two runs that follow each label: choosing the next rows, and cleaning the table. */
export function learningHandlers(
  services: Services,
  openDesk: OpenDesk,
  fanOutRows: number,
): Record<'sample' | 'clean', Handler> {
  async function sharesOf(input: LearningInput) {
    const briefingFor = await readBriefings(services, input.table);
    return (group: ColumnGroup): Share => {
      const briefing = briefingFor(group);
      const view = viewFor(input, group, briefing);
      return { group, briefing, view, desk: openDesk(requestFor(services, input, view)) };
    };
  }

  return {
    async sample(run, watch) {
      const input = await readLearningInput(services, run);
      const request = { count: ROWS_QUEUED, exclude: await readTakenRows(services.db, input.table.id) };
      // A choice of rows quotes nothing, so it may draw on every column.
      const [everyone] = columnGroupsOf(input.table.columns.map(() => ({ hiddenFrom: [] })));
      const { desk, briefing } = (await sharesOf(input))(everyone);
      await publishTasks(
        services,
        run,
        input.table.id,
        await desk.nextRows(input.labels, request, briefing, watch),
      );
    },
    async clean(run, watch) {
      const input = await readLearningInput(services, run);
      const [groups, shareOf] = [columnGroupsOf(input.table.columns), await sharesOf(input)];
      const findings = shouldFanOut(input, fanOutRows)
        ? await fanOut(services, run, input, groups.map(shareOf), watch)
        : await byColumnGroup(groups, (group) => {
            const { desk, briefing } = shareOf(group);
            return desk.clean(labelsFor(group, input.labels), briefing, watch);
          });
      await publishFindings(services, run, input, findings);
    },
  };
}
