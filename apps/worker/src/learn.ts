import type { Services } from '@emend/core';
import {
  type LearningTable,
  publishFindings,
  publishTasks,
  ROWS_QUEUED,
  readLabels,
  readLearningInput,
  readLearningTable,
  readTakenRows,
} from '@emend/core/worker';
import type { LabelledRow } from '@emend/table';
import { readBriefings } from './briefing';
import { byColumnGroup, type ColumnGroup, columnGroupsOf, labelsFor } from './column-groups';
import { departedOf } from './dense-rows';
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
  async function sharesOf(input: LearningTable, labels: readonly LabelledRow[]) {
    const briefingFor = await readBriefings(services, input.table);
    return (group: ColumnGroup): Share => {
      const briefing = briefingFor(group);
      const view = viewFor(input, departedOf(input.present, labels), group, briefing);
      return { group, briefing, view, desk: openDesk(requestFor(services, input, view)) };
    };
  }

  return {
    async sample(run, watch) {
      const input = await readLearningInput(services, run);
      const request = { count: ROWS_QUEUED, exclude: await readTakenRows(services.db, input.table.id) };
      // A choice of rows quotes nothing, so it may draw on every column.
      const [everyone] = columnGroupsOf(input.table.columns.map(() => ({ hiddenFrom: [] })));
      const { desk, briefing } = (await sharesOf(input, input.labels))(everyone);
      await publishTasks(
        services,
        run,
        input.table.id,
        await desk.nextRows(input.labels, request, briefing, watch),
      );
    },
    async clean(run, watch) {
      const input = await readLearningTable(services, run);
      const groups = columnGroupsOf(input.table.columns);
      let reading: Promise<LabelledRow[]> | undefined;
      const labels = () => {
        reading ??= readLabels(services, input.table);
        return reading;
      };
      // Reading them takes a while, and unless rows have left, other workers can start before that.
      const shareOf = await sharesOf(input, input.present.includes(0) ? await labels() : []);
      const findings = shouldFanOut(input, fanOutRows)
        ? await fanOut(services, run, input, labels, groups.map(shareOf), watch)
        : await byColumnGroup(groups, async (group) => {
            const { desk, briefing } = shareOf(group);
            return desk.clean(labelsFor(group, await labels()), briefing, watch);
          });
      await publishFindings(services, run, { ...input, labels: await labels() }, findings);
    },
  };
}
