import type { ColumnFindings } from '@emend/table';
import { readColumnView } from '../../cleaning/findings/column-view';
import { latestCleanRunId } from '../../cleaning/findings/read-findings';
import type { Program } from '../../cleaning/programs';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';

export type Forecast = (columnId: number) => Promise<Pick<ColumnFindings, 'flags' | 'proposals'>>;

/** What a program is likely to find, without asking it. One that learns is taken to agree with the table's last run. */
export async function forecastOf(
  services: Services,
  table: TableHead,
  program: Program,
): Promise<Forecast | null> {
  const runId = program.learns ? await latestCleanRunId(services, table) : null;
  if (runId === null) return null;
  return async (columnId) => {
    const view = await readColumnView(services, table, runId, columnId);
    return {
      flags: [...view.findings.flags].filter(({ row }) => view.openFlag(row)),
      proposals: view.openProposals(),
    };
  };
}
