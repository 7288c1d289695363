import { applyStep, changesRows, type Plan, planStep, type Sheet } from '@emend/recipe';
import { type Column, valueAt } from '@emend/table';
import type { Mask } from '@emend/table/explore';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { preview } from '../../plain-words';
import { columnOf, type TableHead } from '../../platform/table/head';
import { defineUseCase } from '../../platform/use-case';
import { cellsIn } from '../../tables/steps/apply-to-both';
import { titleOf } from '../../tables/steps/recipe-steps';
import { choiceOf, noRowsLeft, refuseStepError } from '../../tables/steps/run-step';
import { arrange, idGiver, sheetFor, sourceIdsOf } from '../../tables/steps/sheets';
import { laidOutColumns } from '../../tables/steps/track';
import { checkStep, noteEffects } from './check-step';
import { type NewStep, readStepRequest, stepRequestSchema } from './step-request';

/** A preview takes the same time on a table of any size, and whatever its patterns. */
export const SAMPLE_ROWS = 2000;
const LISTED_ROWS = 20;
const LISTED_FAILURES = 10;

/** Rows that are not chosen are kept if there is room, as they part the neighbours that a step may join. */
function sampleOf(inOrder: Uint32Array, mask: Mask): Uint32Array {
  if (inOrder.length <= SAMPLE_ROWS) return inOrder;
  const rows = [];
  for (let at = 0; at < inOrder.length && rows.length < SAMPLE_ROWS; at++)
    if (mask.has(inOrder[at])) rows.push(inOrder[at]);
  return Uint32Array.from(rows);
}

/** Pairs of places before and after the step, with −1 for a row that comes or goes. Those that change come first. */
function affectedRows(plan: Plan, isChanged: (place: number) => boolean): [before: number, after: number][] {
  const { from, rowCount, chosen } = plan;
  const outputs = Array.from({ length: rowCount }, (_, place): number[] => (from ? [] : [place]));
  const added: [number, number][] = [];
  for (const [at, place] of from?.entries() ?? []) place < 0 ? added.push([-1, at]) : outputs[place].push(at);
  const absorbing = new Set(
    outputs.flatMap((own, place) => (own.length === 0 && plan.joins ? plan.joins[place] : [])),
  );
  const pairs = outputs.flatMap((own, place): [number, number][] => {
    if (own.length === 0) return [[place, -1]];
    const isAffected = own.length > 1 || absorbing.has(own[0]) || isChanged(own[0]);
    return isAffected ? own.map((at, item) => [item === 0 ? place : -1, at]) : [];
  });
  if (from || pairs.length > 0) return [...added, ...pairs];
  return outputs.flatMap((_, place): [number, number][] => (chosen?.[place] === 0 ? [] : [[place, place]]));
}

async function tryStep(
  table: TableHead,
  bound: NewStep,
  rows: Uint32Array,
  mask: Mask,
  cells: Map<number, Column>,
) {
  const sheet = sheetFor(bound, laidOutColumns(table), rows, (id) => cells.get(id));
  const chosen =
    mask.count() < table.rowCount ? Uint8Array.from(rows, (row) => Number(mask.has(row))) : undefined;
  const plan = await planStep(bound.step, sheet, { ...choiceOf(bound, rows, table.rowIdCount), chosen });
  return {
    before: sheet,
    plan,
    ...(await applyStep(bound.step, plan, sheet, { newColumnId: idGiver(bound) })),
  };
}

/** What a step would do, from the first rows that it is for. It has the refusals of the step itself. */
export const previewStep = defineUseCase(stepRequestSchema, async (context, input) => {
  const { table, bound, mask, digest } = await readStepRequest(context, input);
  const { step } = bound;
  await checkStep(context.db, table, bound);
  const snapshots = await Promise.all(table.columns.map(({ id }) => readColumn(context, table, id)));
  const rows = sampleOf((await readPresentRows(context, table)).inFileOrder, mask);
  const cells = new Map(table.columns.map(({ id }, place) => [id, snapshots[place].current]));
  const tried = await tryStep(table, bound, rows, mask, cells).catch(refuseStepError);
  const { before, sheet: after, plan, failures } = tried;

  const written = sourceIdsOf(bound);
  const columns = arrange(bound, laidOutColumns(table)).flatMap(({ id, header }) => {
    const old = table.columns.find((column) => column.id === id);
    if (id >= 0 && !old) return [];
    return { id, title: old?.header === header ? old.title : header, isWritten: written.has(id) };
  });
  const shown = changesRows(step) ? table.columns : bound.columns;
  const valueIn = (sheet: Sheet, id: number, place: number) => {
    const own = cellsIn(sheet, id);
    return own && place >= 0 ? valueAt(own, place) : '';
  };
  const placeBefore = (place: number) => plan.from?.[place] ?? place;
  const failed = new Set(failures.map(({ row }) => row));
  const isChanged = (place: number) =>
    failed.has(place) ||
    [...written.keys()].some((id) => valueIn(after, id, place) !== valueIn(before, id, placeBefore(place)));
  const valuesOf = (sheet: Sheet, among: readonly { id: number }[], place: number) =>
    place < 0 ? null : among.map(({ id }) => preview(valueIn(sheet, id, place)));
  const chosenCount = mask.count();
  const sampleCount = rows.filter((row) => mask.has(row)).length;
  const keptCount = new Set(plan.from?.filter((place) => place >= 0) ?? rows.keys()).size;
  const isRemoving = step.kind === 'removeRows';
  if (isRemoving && chosenCount === table.rowCount) throw noRowsLeft();
  return {
    digest,
    title: titleOf(bound),
    /** Whether the counts, but for `chosen`, are of the first `sampleCount` of the rows that it is for. */
    isSample:
      sampleCount < chosenCount && written.size + (plan.joins?.length ?? 0) > 0 && step.kind !== 'addRow',
    sampleCount,
    columns: columns.map((column) => ({ ...column, id: column.id < 0 ? null : column.id })),
    before: shown.map(({ id, title }) => ({ id, title })),
    rows: affectedRows(plan, isChanged)
      .slice(0, LISTED_ROWS)
      .map(([was, is]) => ({
        row: was < 0 ? null : rows[was],
        before: valuesOf(before, shown, was),
        after: valuesOf(after, columns, is),
      })),
    counts: {
      chosen: chosenCount,
      changedCells: tried.changedCount,
      addedRows: after.rowCount - keptCount,
      removedRows: isRemoving ? chosenCount : rows.length - keptCount,
      failures: failures.length,
    },
    failures: failures.slice(0, LISTED_FAILURES).map(({ row, columnId, reason }) => {
      const [sourceId = columnId] = written.get(columnId) ?? [];
      return {
        row: rows[placeBefore(row)],
        columnTitle: columnOf(table, sourceId < 0 ? bound.columns[0].id : sourceId).title,
        value: preview(valueIn(before, sourceId, placeBefore(row))),
        reason,
      };
    }),
    notes: await noteEffects(context.db, table, bound),
  };
});
