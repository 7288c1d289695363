import { valueAt } from '@emend/table';
import { expect } from 'vitest';
import { readLinks } from '../../cleaning/duplicates/links';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { DecidedCells } from '../../ledger/snapshot/decided-cells';
import { PackedCells } from '../../ledger/snapshot/packed-cells';
import type { Store } from '../../ledger/snapshot/present-rows';
import { changeAndReroute } from '../../platform/runs/request-routing';
import { Cache } from '../../platform/services/cache';
import { readHead, type TableHead } from '../../platform/table/head';
import * as useCases from '../../use-cases';
import { readDatasetState } from '../../work/routing/dataset-state';
import { findNeeds } from '../../work/routing/find-needs';
import { eraseMarks } from '../../work/routing/mark';
import { openTasks, scoresOf, settle } from '../test-jobs';
import type { TestTable } from '../test-table';
import { HEADER, ROWS, type Team } from './team';

/** What all the checks of one moment look at. */
export async function observe(team: Team) {
  const [rows, runs, open] = [await team.admin.rows(), await team.runs(), await openTasks(team.admin)];
  const tasks = open.flatMap(({ rows, column, kind, holder, jobRunId }) =>
    runs.some(({ id, state }) => id === jobRunId && state === 'paused')
      ? []
      : rows.map((row) => ({ row, column, kind, holder })),
  );
  const review = await useCases.listOpenProposals(team.admin.person, {
    tableId: team.admin.tableId,
    limit: 100,
  });
  return { rows, runs, tasks, review };
}

export type Observed = Awaited<ReturnType<typeof observe>>;

export function checkAgainstModel(team: Team, { rows, runs, tasks }: Observed): void {
  const { model } = team;
  const present = ROWS.filter((row) => model.file[row]);
  expect(rows, 'the table').toEqual(
    present.map((row) => HEADER.map((_, column) => model.cell({ row, column }).value)),
  );
  for (const { row, column, kind, holder } of tasks) {
    const name = `${holder}’s task to ${kind} ${column}/${row}`;
    expect(present, name).toContain(row);
    expect(team.isOut(holder), `${name}, though they cannot work`).toBe(false);
    const { write } = model.cell({ row, column });
    if (kind === 'validate') expect(write?.by, `${name}, their own work`).not.toBe(holder);
  }
  for (const cell of team.cells) {
    const count = tasks.filter(({ row, column }) => row === cell.row && column === cell.column).length;
    expect(count, `tasks on ${cell.column}/${cell.row}`).toBe(Number(model.isUnsettled(cell, runs)));
  }
}

const readScores = async (table: TestTable) => ({
  expertise: await scoresOf(table),
  reliability: await useCases.getReliability(table.person, table),
  culprits: await useCases.getCulprits(table.person, table),
  validators: await useCases.getValidators(table.person, table),
});

/** A large column's ledger is read in bulk, which must give what reading it cell by cell gives. */
async function checkPackedCells(store: Store, tableId: string): Promise<void> {
  const table = (await readHead(store.db, tableId)) as TableHead;
  for (const { id } of table.columns) {
    const loose = await readColumn(store, table, id);
    const { packed, current } = await PackedCells.read(store.db, id, table.version, loose);
    const describe = (snapshot: typeof loose) =>
      Array.from(snapshot.present, (_, row) => [
        valueAt(snapshot.current, row),
        ...[snapshot.decided, snapshot.departed].map((cells) => [
          cells.size,
          cells.marksAt(row),
          cells.get(row),
        ]),
      ]);
    // Entries that are read one by one also carry their address.
    expect(describe(loose), 'read in bulk').toMatchObject(
      describe({ ...loose, current, ...DecidedCells.divide(packed, loose.present) }),
    );
  }
}

/** What is stored or cached must be what the ledger gives when it is read afresh. */
export async function checkAgainstRebuild(
  { admin }: Pick<Team, 'admin'>,
  { rows, review, tasks }: Omit<Observed, 'runs'>,
): Promise<void> {
  const { person, datasetId, tableId, columnIds } = admin;
  const fresh = { ...person, cache: new Cache() };
  const read = async () => {
    const where = { columnId: { in: columnIds } };
    const lines = (rows: object[]) => rows.map((row) => JSON.stringify(row)).sort();
    return {
      credits: lines(await person.db.credit.findMany({ where })),
      outcomes: lines(await person.db.outcome.findMany({ where })),
      expertise: lines(await person.db.expertise.findMany({ where })),
    };
  };
  const stored = await read();
  await useCases.rebuildScores(fresh, { datasetId });
  expect(stored, 'a rebuild').toEqual(await read());
  expect({ rows, review }, 'with nothing cached').toEqual({
    rows: await admin.as(fresh).rows(),
    review: await useCases.listOpenProposals(fresh, { tableId, limit: 100 }),
  });

  await checkPackedCells(fresh, tableId);

  const needs = await findNeeds(fresh, await readDatasetState(fresh, datasetId));
  const needed = needs.flatMap(({ job, column, row }) =>
    job.state === 'running' ? `${columnIds.indexOf(column.id)}/${row}` : [],
  );
  const inTasks = tasks.map(({ column, row }) => `${column}/${row}`);
  expect(inTasks.sort(), 'the cells in tasks').toEqual([...new Set(needed)].sort());

  const narrow = await openTasks(admin);
  await changeAndReroute(person, { id: datasetId }, (tx) => eraseMarks(tx, [datasetId]));
  await settle(admin);
  // Why a task waits may lag until a whole pass.
  const withoutReasons = (all: typeof narrow) => all.map(({ reason, waitsFor, ...task }) => task);
  expect(withoutReasons(await openTasks(admin)), 'after a whole pass').toEqual(withoutReasons(narrow));
}

/** All that an action and its undo must leave as it was. */
export async function describeAll(team: Team, { rows, runs, tasks, review }: Observed) {
  const { admin } = team;
  const { person, tableId } = admin;
  const links = await readLinks(person, { id: tableId, version: review.version });
  const workload = await useCases.getWorkload(person, admin);
  const inboxes: string[] = [];
  for (const [name, own] of team.people) {
    const inbox = await useCases.getInbox(own.person, {});
    for (const kind of ['repair', 'validate'] as const) {
      for (const { jobId, columnTitle, minutes } of inbox[kind])
        inboxes.push(`${name}: ${kind} ${columnTitle} for ${jobId}, ${minutes.toFixed(3)} minutes`);
    }
  }
  return {
    rows,
    links: ROWS.map((row) => links.groupOf(row).toSorted()),
    review: review.items.map(({ columnId, row, after }) => [columnId, row, after]),
    tasks: tasks.map(({ holder, kind, column, row }) => `${holder}: ${kind} ${column}/${row}`).sort(),
    jobs: runs.map(({ state }) => state),
    doneCount: workload.doneCount,
    budgets: workload.jobs.flatMap(({ jobRunId, minutes }) =>
      minutes > 0 ? `${jobRunId}: ${minutes.toFixed(3)}` : [],
    ),
    inboxes: inboxes.sort(),
    reports: await useCases.listReports((team.people.get('Dee') as TestTable).person, {}),
    ...(await readScores(admin)),
  };
}
