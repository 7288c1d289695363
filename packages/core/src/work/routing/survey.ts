import type { Run } from '../../generated/client';
import type { Services } from '../../platform/services/services';
import { readHeads } from '../../platform/table/head';
import type { CellSet } from './cell-map';
import { readDatasetState } from './dataset-state';
import { findDuePrograms } from './due-programs';
import { type DatasetState, findNeeds } from './find-needs';
import { gatesOf, readMark, settingOf } from './mark';
import { readOpenTasks, type Task, tasksInTables } from './open-tasks';
import { readTouched } from './touched';

/** What jobs need in some cells, or in all, beside the tasks that those have. */
async function lookAt(services: Services, earlier: DatasetState, tasks: readonly Task[], cells?: CellSet) {
  // The ledger after the tasks, or a task that is finished meanwhile would look like work that has none.
  const dataset = { ...earlier, tables: await readHeads(services, earlier.datasetId) };
  const needs = await findNeeds(services, dataset, cells);
  const due = await findDuePrograms(services.db, dataset, needs);
  return { dataset, tasks, needs, due };
}

/** All that a pass reads before it acts. It is narrow, and has `since`, if only cells have changed since the last one. */
export async function surveyDataset(services: Services, run: Run) {
  const { db } = services;
  const datasetId = run.datasetId as string;
  // First, so that all else that is read is at least this new.
  const tables = await db.table.findMany({ where: { datasetId }, select: { id: true, version: true } });
  const [mark, earlier] = await Promise.all([readMark(db, run), readDatasetState(services, datasetId)]);
  const setting = settingOf(earlier);
  const touched = mark?.setting === setting ? await readTouched(db, earlier, mark) : undefined;
  const narrow = touched && (await lookAt(services, earlier, touched.tasks, touched.cells));
  const seen =
    narrow && gatesOf(narrow.due) === mark?.gates
      ? narrow
      : await lookAt(services, earlier, await readOpenTasks(db, tasksInTables(earlier.tables)));

  const versions = Object.fromEntries(tables.map(({ id, version }) => [id, version]));
  // A program's silence on a cell is an answer too, and touches nothing. So the mark stays behind the cells that wait for one.
  for (const { step, table, since } of seen.needs)
    if (step === 'program') versions[table.id] = Math.min(versions[table.id], since - 1);
  const canMark = settingOf(seen.dataset) === setting && earlier.tables.every(({ id }) => versions[id] >= 0);
  return {
    ...seen,
    since: seen === narrow ? mark : undefined,
    reached: canMark ? { setting, gates: gatesOf(seen.due), versions } : undefined,
  };
}

export type Survey = Awaited<ReturnType<typeof surveyDataset>>;
