import type { AgentAnswer } from '@emend/table';
import { FROM_REVIEW, type Program } from '../../cleaning/factors/programs';
import { readColumnView } from '../../cleaning/findings/column-view';
import { latestCleanRunId } from '../../cleaning/findings/read-findings';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';

export type Forecast = (columnId: number) => Promise<AgentAnswer[number]>;

/** What a program is likely to find, without asking it. One that learns is taken to agree with the table's last run. */
export async function forecastOf(
  services: Services,
  table: TableHead,
  program: Program,
): Promise<Forecast | null> {
  const runId = program.learns || program === FROM_REVIEW ? await latestCleanRunId(services, table) : null;
  if (runId === null) return null;
  return async (columnId) => {
    const view = await readColumnView(services, table, runId, columnId);
    return {
      flags: [...view.findings.flags.rows].flatMap((row) => view.openFlag(row) ?? []),
      proposals: [...view.findings.proposals.rows].flatMap((row) => view.methodProposal(row) ?? []),
    };
  };
}

/** The answer of `FROM_REVIEW`, whose forecast is exact. */
export async function readOpenFindings(services: Services, table: TableHead): Promise<AgentAnswer> {
  const forecast = await forecastOf(services, table, FROM_REVIEW);
  return Promise.all(table.columns.map(({ id }) => forecast?.(id) ?? { flags: [], proposals: [] }));
}
