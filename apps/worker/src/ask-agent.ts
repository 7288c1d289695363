import type { Services } from '@emend/core';
import {
  FROM_REVIEW,
  publishAnswer,
  readAgentInput,
  readOpenFindings,
  readRulebook,
} from '@emend/core/worker';
import { AGENTS } from './agents/registry';
import type { Workshop } from './agents/workshop';
import { readBriefings } from './briefing';
import { byColumnGroup, columnGroupsOf, labelsFor, tableFor } from './column-groups';
import type { Handler } from './handler';

/** One program's part in a job. */
export const askAgent =
  (services: Services, tools: Pick<Workshop, 'openDesk' | 'scheduler'>): Handler =>
  async (run, watch) => {
    const input = await readAgentInput(services, run);
    const { table, detectorIds, program, work, view } = input;
    if (program === FROM_REVIEW) {
      await publishAnswer(services, run, input, await readOpenFindings(services, input));
      return;
    }
    const rulebook = await readRulebook(services, table, program.id, detectorIds);
    const briefingFor = await readBriefings(services, table);
    const answer = await byColumnGroup(columnGroupsOf(table.columns), async (group) => {
      const workshop = { ...tools, rulebook, briefing: briefingFor(group) };
      const ask = AGENTS[(program.actsAs ?? program).id]?.(workshop)[work];
      if (!ask) throw new Error(`No agent can ${work} for the program ${program.id}`);
      const cells = view.cells.map((rows, position) => (group.isOwn[position] ? rows : new Uint32Array()));
      if (cells.every((rows) => rows.length === 0)) return cells.map(() => ({ flags: [], proposals: [] }));
      const [current, imported] = [tableFor(group, view.current), tableFor(group, view.imported)];
      const labels = labelsFor(group, view.labels);
      return ask(
        { ...view, cacheKey: `${view.cacheKey}/${group.key}`, current, imported, labels, cells },
        watch,
      );
    });
    await publishAnswer(services, run, input, answer);
  };
