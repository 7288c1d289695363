import type { Program, ProgramWork } from '../../cleaning/factors/programs';
import { readSuspensions } from '../../cleaning/factors/suspensions';
import { RULE_AGENTS } from '../../cleaning/rules/agents/rule-agents';
import { readRulebook } from '../../cleaning/rules/agents/rulebook';
import { readColumns, stateAt } from '../../ledger/snapshot/column-snapshot';
import { VOUCHED } from '../../ledger/snapshot/marks';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { type JobDefinition, programsIn } from './definition';
import type { Forecast } from './forecast';

interface Question {
  readonly job: Pick<JobDefinition, 'detectors'>;
  readonly program: Program;
  readonly work: ProgramWork;
  /** The rows of a column that the job would ask it about. */
  asked(columnId: number): Uint32Array;
}

/** Rules are quick, so their forecast is the very answer that the job would get. */
export async function forecastByRules(
  services: Services,
  table: TableHead,
  { job, program, work, asked }: Question,
): Promise<Forecast> {
  const { id: key } = program.actsAs ?? program;
  if ((await readSuspensions(services.db, table.datasetId))({ key }))
    return async () => ({ flags: [], proposals: [] });
  const [rulebook, snapshots] = await Promise.all([
    readRulebook(services, table, program.id, programsIn(job.detectors)),
    readColumns(services, table),
  ]);
  const answer = await RULE_AGENTS[key](rulebook)[work]?.({
    current: {
      header: table.columns.map(({ header }) => header),
      columns: snapshots.map(({ current }) => current),
      rowCount: table.rowIdCount,
    },
    present: snapshots[0].present,
    cells: table.columns.map(({ id }) => asked(id)),
    vouched: snapshots.map(({ decided }) => decided.rowsMarked(VOUCHED)),
  });
  return async (columnId) => {
    const position = table.columns.findIndex(({ id }) => id === columnId);
    const { flags = [], proposals = [] } = answer?.[position] ?? {};
    const isFresh = (row: number, after: string) =>
      !stateAt(snapshots[position], row).rejected.includes(after);
    return { flags, proposals: proposals.filter(({ row, after }) => isFresh(row, after)) };
  };
}
