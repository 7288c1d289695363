import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { BUILT_IN_PROGRAMS } from '../../cleaning/factors/programs';
import { readCellHistory } from '../../cleaning/grid/cell-history';
import { liveLabels } from '../../cleaning/labelling/read-labels';
import type { Repair } from '../../generated/client';
import type { CellAddress } from '../../ledger/cells';
import { readFactors } from '../../ledger/factor-sets';
import { readColumn, stateAt } from '../../ledger/snapshot/column-snapshot';
import type { Services } from '../../platform/services/services';
import { atVersion, checkRow, columnOf, type TableHead } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { OPEN } from '../../work/tasks/finish-tasks';
import { rowsReadBy } from './cells-read';

const ROWS_SHOWN = 5;

async function namesOf({ db }: Services, ids: readonly string[]): Promise<string[]> {
  const people = await db.user.findMany({
    where: { id: { in: [...new Set(ids)] } },
    orderBy: { name: 'asc' },
  });
  return people.map(({ name }) => name);
}

async function approversOf(services: Services, table: TableHead, columnId: number, rows: readonly number[]) {
  const { decided } = await readColumn(services, table, columnId);
  return namesOf(
    services,
    rows.flatMap((row) => decided.get(row)?.vouch?.personId ?? []),
  );
}

/** With the version that its author, or its run, was looking at. */
const readRepair = ({ db }: Services, { columnId, row }: CellAddress, version: number) => db.$queryRaw<
  (Repair & { readAt: number })[]
>`
  SELECT r.*, coalesce((SELECT version FROM "Run" WHERE id = c."runId"), c."basedOn") AS "readAt"
  FROM "Repair" r JOIN "Changeset" c USING ("tableId", version)
  WHERE "columnId" = ${columnId} AND row = ${row} AND version = ${version}`;

/** A repair, and then each that a step has carried it from, as far as the reader may see. */
async function readLineage(services: Services, table: TableHead, cell: CellAddress, version: number) {
  const lineage = await readRepair(services, cell, version);
  for (const { copyOf } of lineage) {
    const [columnId, row, at] = copyOf;
    if (at && !table.hiddenColumns.some(({ id }) => id === columnId))
      lineage.push(...(await readRepair(services, { columnId, row }, at)));
  }
  return lineage;
}

/** The verdicts on a repair in a cell's history, newest first. */
const verdictsOn = (repair: Repair, history: Awaited<ReturnType<typeof readCellHistory>>) =>
  history.filter(
    (entry) =>
      !entry.isUndone &&
      entry.inspection &&
      entry.version > repair.version &&
      (entry.change?.after ?? entry.value) === repair.after,
  );

/** The labelled rows that a learning program had been given. */
async function labelsAt(services: Services, table: TableHead) {
  const labels = await services.db.changeset.findMany({
    where: { tableId: table.id, ...liveLabels(table.version) },
  });
  return {
    rowCount: labels.length,
    rows: labels.flatMap(({ labelledRow }) => labelledRow ?? []).slice(0, ROWS_SHOWN),
    people: await namesOf(
      services,
      labels.map(({ authorId }) => authorId),
    ),
  };
}

/** What the cell's repair, or else its newest proposal, came from, and who has judged it. Null if it has neither. */
export const getProvenance = defineUseCase(
  z.object({ tableId: field.id, ...field.cell }),
  async (context, input) => {
    const { db } = context;
    const { columnId, row } = input;
    const { table } = await authorise(context, input.tableId, 'browse');
    checkRow(table, row);
    const state = stateAt(await readColumn(context, table, columnOf(table, columnId).id), row);
    const version = (state.write ?? state.proposals.at(-1))?.repairVersion;
    if (!version) return null;
    const lineage = await readLineage(context, table, input, version);
    const [repair, first] = [lineage[0], lineage[lineage.length - 1]];
    const histories = await Promise.all(lineage.map((own) => readCellHistory(db, table, own)));
    const history = histories[0].filter(({ isUndone }) => !isUndone);
    const verdicts = new Map(
      lineage
        .flatMap((own, place) => verdictsOn(own, histories[place]))
        .map((entry) => [entry.version, entry]),
    );
    const isBlind =
      (await db.task.count({
        where: { kind: 'validate', state: OPEN, assigneeId: context.actor.id, columnId, rows: { has: row } },
      })) > 0;

    const asRead = atVersion(table, first.readAt);
    const isGroupVisible = first.groupColumnIds.every((id) =>
      asRead.columns.some((column) => column.id === id),
    );
    const rows = isGroupVisible ? await rowsReadBy(context, asRead, first) : [];
    // A twin is read in the very changeset that writes it.
    const seen = first.twinRow === null ? asRead : atVersion(table, first.version);
    const factors = (await readFactors(db, [repair]))(repair);
    const hasLearnt = factors.some(({ key }) =>
      BUILT_IN_PROGRAMS.some(({ id, learns }) => learns && id === key),
    );
    // From the history, which leaves out what the actor may not see.
    const shown = history.filter((entry) => entry.version === version || entry.kind === 'flagged');
    const sources = shown.flatMap((entry) =>
      entry.factors.filter(({ role }) =>
        entry.version === version ? role !== 'validator' : role === 'rule',
      ),
    );
    return {
      before: repair.before,
      after: repair.after,
      factors: [...new Map(sources.map((factor) => [factor.id, factor])).values()],
      labels: hasLearnt ? await labelsAt(context, asRead) : null,
      cellsRead:
        rows.length === 0
          ? null
          : {
              rowCount: rows.length,
              rows: rows.slice(0, ROWS_SHOWN),
              people: await approversOf(context, seen, first.columnId, rows),
            },
      validators: (isBlind ? [] : [...verdicts.values()])
        .map(({ version, authorId, author, kind, inspection }) => ({
          version,
          authorId,
          name: author,
          isRight: kind === 'applied' || kind === 'confirmed',
          inspection,
        }))
        .reverse(),
    };
  },
);
