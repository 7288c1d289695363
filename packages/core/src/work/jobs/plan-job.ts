import { z } from 'zod';
import { authoriseDataset } from '../../access/authorise';
import type { Program } from '../../cleaning/factors/programs';
import { readPrograms } from '../../cleaning/factors/read-programs';
import { goesByRules } from '../../cleaning/rules/agents/rule-agents';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { subjectOf } from '../../ledger/subject';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import type { Services } from '../../platform/services/services';
import { readHeads } from '../../platform/table/head';
import { type Actor, defineUseCase, field } from '../../platform/use-case';
import { choosePicks } from '../picks/choose-picks';
import { MAX_VERDICTS } from '../picks/sampling';
import { readDatasetState } from '../routing/dataset-state';
import { taskDrafter } from '../routing/draft-tasks';
import { labelsWanted } from '../routing/due-programs';
import type { DatasetState } from '../routing/find-needs';
import { byCell, columnsOfJob, type LiveJob } from '../routing/live-jobs';
import { type Placed, placeTasks, readLoads } from '../routing/place-tasks';
import { OPEN } from '../tasks/finish-tasks';
import { MINUTES } from '../tasks/minutes';
import { definitionSchema, hasPeople, PLACES, programsIn } from './definition';
import { draftJob } from './draft-job';
import { forecastOf } from './forecast';
import { forecastByRules } from './forecast-by-rules';
import { countCells } from './job-cells';
import { Rehearsal } from './rehearsal';
import { summariseTasks } from './summarise-tasks';

/** The job's columns as its programs are expected to leave them, and the programs that cannot be foreseen. */
async function rehearsePrograms(
  services: Services,
  dataset: DatasetState,
  job: LiveJob,
  programs: readonly Program[],
) {
  const columns: Rehearsal[] = [];
  const unforeseen = new Set<string>();
  for (const table of dataset.tables) {
    const inTable = await Promise.all(
      columnsOfJob(job, table).map(
        async (column) => new Rehearsal(job, table, column, await readColumn(services, table, column.id)),
      ),
    );
    if (inTable.length === 0) continue;
    for (const work of ['detect', 'repair'] as const) {
      for (const program of programs.filter(({ id }) => programsIn(job[PLACES[work]]).includes(id))) {
        const asked = (id: number) =>
          inTable.find(({ column }) => column.id === id)?.asked(dataset, work) ?? new Uint32Array();
        const forecast = goesByRules(program)
          ? await forecastByRules(services, table, { job, program, work, asked })
          : await forecastOf(services, table, program, work, (id) => job.cells.get(id));
        if (!forecast) unforeseen.add(program.name);
        for (const rehearsal of forecast ? inTable : []) {
          const { flags = [], proposals = [] } = (await forecast?.(rehearsal.column.id)) ?? {};
          if (work === 'detect')
            for (const { row, confidence } of flags)
              rehearsal.playProgram(row, { kind: 'flagged', confidence });
          else
            for (const { row, after, pattern } of proposals)
              rehearsal.playProgram(row, { kind: 'proposed', value: after, pattern });
        }
      }
    }
    columns.push(...inTable);
  }
  return {
    columns: new Map(columns.map((rehearsal) => [rehearsal.column.id, rehearsal])),
    unforeseen: [...unforeseen],
  };
}

/** The cells on which other jobs already have someone at work, as `kind/column/row`. */
async function readCellsInHand({ db }: Services, job: LiveJob): Promise<Set<string>> {
  const tasks = await db.task.findMany({
    where: {
      columnId: { in: [...job.cells.keys()] },
      state: OPEN,
      assigneeId: { not: null },
      jobRun: { state: 'running' },
    },
    select: { kind: true, columnId: true, rows: true },
  });
  return new Set(
    tasks.flatMap(({ kind, columnId, rows }) => rows.map((row) => `${kind}/${columnId}/${row}`)),
  );
}

/** Takes it that curators change every cell they are given, and that nothing is sent back. */
async function planOf(services: Services, dataset: DatasetState, job: LiveJob, programs: readonly Program[]) {
  const { columns, unforeseen } = await rehearsePrograms(services, dataset, job, programs);
  const [loads, inHand] = await Promise.all([
    readLoads(services.db, dataset.roster),
    readCellsInHand(services, job),
  ]);
  const needing = (wanted: string) =>
    [...columns.values()].flatMap((column) => column.needs(dataset)).filter(({ step }) => step === wanted);

  const applied = programsIn(job.repairers).length > 0 ? needing('apply') : [];
  for (const { column, row, state } of applied) {
    const [{ value, pattern }] = state.proposals;
    columns.get(column.id)?.play(row, { kind: 'applied', value, pattern });
  }
  let [placed, sharedCount] = [[] as Placed[], 0];
  for (const kind of job.repairers.length > 0 ? ['repair', 'validate'] : ['validate']) {
    if (kind === 'validate') {
      const picks = byCell(await choosePicks(services, dataset, job, [...columns.values()], MAX_VERDICTS));
      for (const rehearsal of columns.values()) rehearsal.pick(picks);
    }
    const needs = needing(kind);
    const own = needs.filter(({ column, row }) => !inHand.has(`${kind}/${column.id}/${row}`));
    sharedCount += needs.length - own.length;
    // Repairs are done by the time that they are validated, and so leave room.
    const tasks = placeTasks(job, taskDrafter(dataset.roster)(own), {
      roster: dataset.roster,
      loads: new Map(loads),
      spent: placed,
    });
    placed = placed.concat(tasks);
    if (kind === 'validate') break;
    const answers = new Map(
      own.map((need) => [`${need.column.id}/${need.row}`, subjectOf(need.snapshot, need.row, need.state)]),
    );
    for (const [index, { column, rows, assigneeId }] of tasks.entries()) {
      for (const row of assigneeId ? rows : []) {
        const { oldValue, newValues } = answers.get(`${column}/${row}`) ?? { newValues: [] };
        columns.get(column)?.play(row, {
          kind: 'applied',
          value: newValues[0] ?? `${oldValue}*`,
          personId: assigneeId,
          pattern: rows.length > 1 ? `${index}` : null,
        });
      }
    }
  }
  const totals = placed.map((task) => ({ ...task, taskCount: 1, cellCount: task.rows.length, doneCount: 0 }));
  return { ...summariseTasks(totals, dataset.roster), appliedCount: applied.length, sharedCount, unforeseen };
}

const draftSchema = z.object({ datasetId: field.id, definition: definitionSchema });

export const planning = heavyWork(
  'plan-job',
  async (services, { datasetId, definition, actor }: z.output<typeof draftSchema> & { actor: Actor }) => {
    const { db } = services;
    const [dataset, programs] = await Promise.all([
      readDatasetState(services, datasetId),
      readPrograms(db, datasetId),
    ]);
    const job = await draftJob({ ...services, actor }, dataset, definition);
    const quality = await planOf(services, dataset, { ...job, strategy: 'quality' }, programs);
    const mayDiffer =
      hasPeople(job.repairers) && (programsIn(job.repairers).length > 0 || job.detectors.length === 0);
    const cost = mayDiffer
      ? await planOf(services, dataset, { ...job, strategy: 'cost' }, programs)
      : quality;
    const tables = dataset.tables.filter((table) => columnsOfJob(job, table).length > 0);
    const rowsToLabel = (await Promise.all(tables.map((table) => labelsWanted(db, job, table)))).reduce(
      (a, b) => a + b,
      0,
    );
    const named = programsIn([...job.detectors, ...job.repairers]);
    const minutesPerReport =
      (hasPeople(job.repairers) ? MINUTES.repair : 0) + (job.validators.length > 0 ? MINUTES.validate : 0);
    return {
      cellCount: countCells(job.cells),
      plans: { quality, cost },
      /** Its figures rest on a forecast of what the programs will find. */
      isEstimate: programs.some((program) => named.includes(program.id) && !goesByRules(program)),
      labelling: { rowCount: rowsToLabel, minutes: rowsToLabel * MINUTES.label },
      /** Null unless it stays open for people's reports. */
      minutesPerReport: hasPeople(job.detectors) ? minutesPerReport : null,
    };
  },
);

/** What a job would ask of whom, and at what cost, under each strategy. It changes nothing. */
export const planJob = defineUseCase(draftSchema, async (context, draft) => {
  await authoriseDataset(context, draft.datasetId, 'manage');
  return offload(context, planning, areLarge(await readHeads(context, draft.datasetId)), {
    ...draft,
    actor: context.actor,
  });
});
