import type { AgentView, Table } from '@emend/table';
import { readLinks } from '../../cleaning/duplicates/links';
import { answersFor } from '../../cleaning/duplicates/matches';
import type { ProgramWork } from '../../cleaning/factors/programs';
import { readPrograms } from '../../cleaning/factors/read-programs';
import { readLabels } from '../../cleaning/labelling/read-labels';
import type { Run } from '../../generated/client';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import { VOUCHED } from '../../ledger/snapshot/marks';
import { Refusal } from '../../platform/refusal';
import { readRunTable } from '../../platform/runs/run-table';
import type { Services } from '../../platform/services/services';
import { programsIn } from '../jobs/definition';
import { findNeeds } from '../routing/find-needs';
import { readCancelledJobIds, readJobRuns } from '../routing/live-jobs';
import { rowsForPrograms, rowsToSearch } from './asked-rows';

/** What a claimed agent's run works from, as of the version that it pinned. */
export async function readAgentInput(services: Services, run: Run) {
  const table = await readRunTable(services, run);
  const { datasetId } = table;
  const work = run.work as ProgramWork;
  const [job] = await readJobRuns(services, { id: run.jobRunId as string });
  const program = (await readPrograms(services.db, datasetId)).find(({ id }) => id === run.program);
  if (!program) throw new Refusal('notFound', 'This program is no longer available.');

  const snapshots = await readColumns(services, table);
  const [{ present }] = snapshots;
  // As its only repairer, or what it is asked about would change as the others answer.
  const alone = { ...job, repairers: [{ kind: 'program' as const, id: program.id }] };
  const cancelledJobIds = await readCancelledJobIds(services, datasetId);
  const needs =
    work === 'repair'
      ? await findNeeds(services, { datasetId, tables: [table], jobs: [alone], cancelledJobIds, roster: [] })
      : [];
  const vouched = snapshots.map(({ decided }) => decided.rowsMarked(VOUCHED));
  const cells = table.columns.map(({ id }, position) =>
    work === 'detect' ? rowsToSearch(job.cells.get(id), snapshots[position]) : rowsForPrograms(needs, id),
  );
  const valuesOf = (which: 'current' | 'imported'): Table => ({
    header: table.columns.map(({ header }) => header),
    columns: snapshots.map((snapshot) => snapshot[which]),
    rowCount: table.rowIdCount,
  });
  const view: AgentView = {
    cacheKey: `${table.id}/${table.layout?.version ?? table.loadedAt}`,
    seed: table.seed,
    present,
    cells,
    vouched,
    current: valuesOf('current'),
    imported: valuesOf('imported'),
    labels: await readLabels(services, table),
    pairs: answersFor(await readLinks(services, table)),
    areFlagged: job.detectors.length > 0,
  };
  return { table, job, detectorIds: programsIn(job.detectors), program, work, snapshots, view };
}

export type AgentInput = Awaited<ReturnType<typeof readAgentInput>>;
