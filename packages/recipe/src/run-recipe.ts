import { type Table, valueAt } from '@emend/table';
import { applyStep, planStep } from './apply-step';
import { countChanges } from './cells';
import { type Chunk, joinChunks, pickRows, sliceRows } from './chunk';
import { columnsAfter } from './columns';
import { isShapeStep, type Step } from './schema';
import { findColumns, sheetOf, tableOf, titlesOf } from './sheet';
import { StepError } from './step-error';
import { kindOf } from './steps';

interface StepReport {
  rowsBefore: number;
  rowsAfter: number;
  changedCount: number;
  failureCount: number;
}

export interface RunFailure {
  /** Its place among the steps, from 0. */
  readonly step: number;
  /** As in a chunk's `inputRows`. */
  readonly inputRow: number;
  readonly columnId: number;
  /** The column's title just after the step. */
  readonly column: string;
  /** What the step left in the cell. */
  readonly value: string;
  readonly reason: string;
}

export interface RecipeRun {
  readonly header: string[];
  /** For each column, its place in the input. A new one has a higher number. */
  readonly columnIds: number[];
  /** The ids of the columns whose values a shape step may change. */
  readonly shapedIds: ReadonlySet<number>;
  readonly chunks: AsyncIterable<Chunk>;
  /** For each step. They are complete once the last chunk has been taken. */
  readonly reports: StepReport[];
}

/** One step of a run. */
interface Stage {
  readonly step: Step;
  /** Before the step. */
  readonly header: readonly string[];
  readonly report: StepReport;
  fail(place: number, failure: Omit<RunFailure, 'step' | 'columnId'>): void;
}

/** The first `seenCount` rows are there only to be looked back at. */
async function runOn({ step, report, fail }: Stage, chunk: Chunk, seenCount = 0) {
  const before = sheetOf(chunk);
  const plan = await planStep(step, before);
  const { sheet, failures, changedCount } = await applyStep(step, plan, before);
  const inputRows = plan.from?.map((row) => chunk.inputRows[row] ?? -1) ?? chunk.inputRows;
  const after = { ...tableOf(sheet), inputRows };
  const titles = titlesOf(sheet.columns);
  for (const { row, columnId, reason } of failures) {
    const at = sheet.columns.findIndex(({ id }) => id === columnId);
    fail(at, {
      inputRow: inputRows[row],
      column: titles[at],
      value: valueAt(after.columns[at], row),
      reason,
    });
  }
  report.failureCount += failures.length;
  report.changedCount += changedCount;
  report.rowsBefore += chunk.rowCount - seenCount;
  report.rowsAfter += after.rowCount - seenCount;
  if (seenCount > 0) {
    const [seen, seenAfter] = [chunk, after].map((whole) => sliceRows(whole, 0, seenCount).columns);
    for (const [at, cells] of seen.entries()) report.changedCount -= countChanges(cells, seenAfter[at]);
  }
  return { plan, done: sliceRows(after, seenCount) };
}

async function* runStage(stage: Stage, chunks: AsyncIterable<Chunk>): AsyncIterable<Chunk> {
  const { step, header, report } = stage;
  const { runsOn, waitsFrom, remembers } = kindOf(step);
  let seen = joinChunks(header, []);
  const waiting: Chunk[] = [];
  /** Rows that wait are looked at again once as many more have come, or a long group would take quadratic time. */
  let rowsToCome = 0;
  for await (const next of chunks) {
    rowsToCome -= next.rowCount;
    if (runsOn === 'all' || rowsToCome > 0) waiting.push(next);
    else if (runsOn === 'last') {
      report.rowsBefore += next.rowCount;
      report.rowsAfter += next.rowCount;
      yield next;
    } else {
      const chunk = joinChunks(header, [seen, ...waiting.splice(0), next]);
      const end = waitsFrom?.(await planStep(step, sheetOf(chunk))) ?? chunk.rowCount;
      waiting.push(sliceRows(chunk, end));
      rowsToCome = chunk.rowCount - end;
      const ready = sliceRows(chunk, 0, end);
      const { plan, done } = await runOn(stage, ready, seen.rowCount);
      if (remembers) seen = pickRows(ready, remembers(step, sheetOf(ready), plan));
      yield done;
    }
  }
  // Even with no rows left, so that a step which could never run says so.
  yield (await runOn(stage, joinChunks(header, waiting.splice(0)))).done;
}

const inStep = (error: unknown, at: number) =>
  error instanceof StepError && error.step === undefined ? new StepError(error.message, at) : error;

async function* numberErrors(chunks: AsyncIterable<Chunk>, at: number): AsyncIterable<Chunk> {
  try {
    for await (const chunk of chunks) if (chunk.rowCount > 0) yield chunk;
  } catch (error) {
    throw inStep(error, at);
  }
}

async function* numberRows(tables: AsyncIterable<Table> | Iterable<Table>): AsyncIterable<Chunk> {
  let count = 0;
  for await (const table of tables)
    yield { ...table, inputRows: new Int32Array(table.rowCount).map(() => count++) };
}

/**
 * Runs steps on a table that comes in chunks, with the same result as on the whole. Only merging rows holds more than a
 * chunk or so. A missing column throws a StepError at once, before any chunk is read.
 */
export function runRecipe(
  steps: readonly Step[],
  header: readonly string[],
  tables: AsyncIterable<Table> | Iterable<Table>,
  onFailure?: (failure: RunFailure) => void,
): RecipeRun {
  let columns = header.map((name, id) => ({ id, name }));
  let nextId = columns.length;
  let chunks = numberRows(tables);
  const shapedIds = new Set<number>();
  const reports = steps.map((step, at) => {
    const header = columns.map(({ name }) => name);
    try {
      const { rewrites = [] } = isShapeStep(step) ? kindOf(step).change(step) : {};
      for (const { id } of kindOf(step).readsAll?.(step) ? columns : findColumns(columns, rewrites))
        shapedIds.add(id);
      columns = columnsAfter(step, columns, (name) => ({ id: nextId++, name }));
    } catch (error) {
      throw inStep(error, at);
    }
    const ids = columns.map(({ id }) => id);
    const fail: Stage['fail'] = (place, failure) =>
      onFailure?.({ step: at, columnId: ids[place], ...failure });
    const report = { rowsBefore: 0, rowsAfter: 0, changedCount: 0, failureCount: 0 };
    chunks = numberErrors(runStage({ step, header, report, fail }, chunks), at);
    return report;
  });
  return {
    header: columns.map(({ name }) => name),
    columnIds: columns.map(({ id }) => id),
    shapedIds,
    chunks,
    reports,
  };
}
