import { type AgentAnswer, maskOfRows } from '@emend/table';
import {
  BUILT_IN_PROGRAMS,
  FROM_REVIEW,
  type Program,
  type ProgramWork,
} from '../../cleaning/factors/programs';
import { readColumnView } from '../../cleaning/findings/column-view';
import { latestCleanRunId } from '../../cleaning/findings/read-findings';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import type { AgentInput } from '../agents/agent-input';
import type { LiveJob } from '../routing/live-jobs';
import { refuseTooManyFlags } from './cell-limits';
import { programsIn } from './definition';

const followsLastRun = (program: Program) => program.learns || program === FROM_REVIEW;

export type Forecast = (columnId: number) => Promise<AgentAnswer[number]>;

/**
 * What a program is likely to find in the cells that `maskOf` marks, without asking it. One that learns is taken to agree
 * with the table's last run.
 */
export async function forecastOf(
  services: Services,
  table: TableHead,
  program: Program,
  work: ProgramWork,
  maskOf: (columnId: number) => Uint8Array | undefined,
): Promise<Forecast | null> {
  const runId = followsLastRun(program) ? await latestCleanRunId(services, table) : null;
  if (runId === null) return null;
  return async (columnId) => {
    const mask = maskOf(columnId);
    if (!mask?.length) return { flags: [], proposals: [] };
    const view = await readColumnView(services, table, runId, columnId);
    const open = <Item>({ rows }: { rows: Uint32Array }, at: (row: number) => Item | undefined) =>
      Array.from(
        rows.filter((row) => mask[row]),
        at,
      ).filter((item) => item !== undefined);
    return work === 'detect'
      ? { flags: open(view.findings.flags, (row) => view.openFlag(row)), proposals: [] }
      : { flags: [], proposals: open(view.findings.proposals, (row) => view.methodProposal(row)) };
  };
}

/** The answer of `FROM_REVIEW`, whose forecast is exact. */
export async function readOpenFindings(
  services: Services,
  { table, work, view }: AgentInput,
): Promise<AgentAnswer> {
  const ids = table.columns.map(({ id }) => id);
  const forecast = await forecastOf(services, table, FROM_REVIEW, work, (id) =>
    maskOfRows(view.cells[ids.indexOf(id)]),
  );
  return Promise.all(ids.map((id) => forecast?.(id) ?? { flags: [], proposals: [] }));
}

/** Refuses a job whose detectors would flag more cells than routing can hold, as far as the last runs tell. */
export async function refuseForeseenFlags(
  services: Services,
  tables: readonly TableHead[],
  { detectors, cells }: Pick<LiveJob, 'detectors' | 'cells'>,
) {
  const named = programsIn(detectors);
  if (
    ![FROM_REVIEW, ...BUILT_IN_PROGRAMS].some(
      (program) => named.includes(program.id) && followsLastRun(program),
    )
  )
    return;
  const flagged: Uint32Array[] = [];
  for (const table of tables) {
    const runId = await latestCleanRunId(services, table);
    for (const { id } of table.columns) {
      const mask = cells.get(id);
      if (!mask) continue;
      const { rows } = (await readColumnView(services, table, runId, id)).summary();
      flagged.push(...[rows.flagged, rows.proposed].map((open) => open.filter((row) => mask[row])));
    }
  }
  refuseTooManyFlags(flagged);
}
