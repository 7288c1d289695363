import { FixError } from '@emend/fixes';
import { RuleError } from '@emend/rules';
import { memo } from '@emend/values';
import { countChanges, gather } from './cells';
import { changesRows, columnsAfter, whereOf } from './columns';
import { checkRowCount } from './limits';
import { misfit, type Plan } from './plan';
import type { Step } from './schema';
import { findColumns, type Sheet, type SheetColumn } from './sheet';
import { StepError } from './step-error';
import type { Output } from './step-kind';
import { kindOf } from './steps';
import { chooseRows } from './where';

/** For rows that a step's own fields cannot name. */
export interface Choice {
  /** A 1 for each row to work on, in place of `where`. */
  readonly chosen?: Uint8Array;
  /** For merging, in place of `keys`: a number that the rows of a group share, or −1 for a row in none. */
  readonly groups?: Int32Array;
}

/** A cell that a step could not work out. It stays as it was, or blank if it is new. */
export interface Failure {
  /** After the step. */
  readonly row: number;
  readonly columnId: number;
  readonly reason: string;
}

export interface Applied {
  /** A column whose cells are all as they were has the same `cells` object. */
  readonly sheet: Sheet;
  readonly failures: Failure[];
  /** The cells that have another value than in the row that they came from, and the new ones that are filled. */
  readonly changedCount: number;
}

/** Decides on the rows. One plan can then be applied to several versions of their values. */
export async function planStep(step: Step, sheet: Sheet, choice: Choice = {}): Promise<Plan> {
  columnsAfter(step, sheet.columns);
  const where = whereOf(step);
  const chosen = choice.chosen ?? (where.length > 0 ? await chooseRows(where, sheet) : undefined);
  const plan = { rowCount: sheet.rowCount, chosen };
  return { ...plan, ...kindOf(step).planRows?.(step, sheet, plan, choice.groups) };
}

async function outputOf(step: Step, sheet: Sheet, plan: Plan): Promise<Output> {
  try {
    return (await kindOf(step).apply?.(step, sheet, plan)) ?? {};
  } catch (error) {
    // A pattern that is too much work stops the step. To flag each value instead would spend the whole bound on each.
    throw error instanceof RuleError || error instanceof FixError ? new StepError(error.message) : error;
  }
}

const idsAbove = ({ columns }: Sheet) => {
  let last = Math.max(...columns.map(({ id }) => id));
  return () => ++last;
};

/** `newColumnId` is called for each new column, from left to right. Throws a StepError if the step cannot run. */
export async function applyStep(
  step: Step,
  plan: Plan,
  sheet: Sheet,
  { newColumnId = idsAbove(sheet) }: { newColumnId?: (name: string) => number } = {},
): Promise<Applied> {
  const { from } = plan;
  if (plan.rowCount !== sheet.rowCount || changesRows(step) !== (from !== undefined)) throw misfit();
  const rowCount = from?.length ?? sheet.rowCount;
  checkRowCount(sheet.rowCount, rowCount);

  const writtenIds = findColumns(sheet.columns, kindOf(step).change(step).rewrites ?? []).map(({ id }) => id);
  const heads = columnsAfter<Omit<SheetColumn, 'cells'>>(step, sheet.columns, (name) => {
    const id = newColumnId(name);
    writtenIds.push(id);
    return { id, name };
  });
  const { written = [], failures = [], merged } = await outputOf(step, sheet, plan);

  const keepsRows = !from || (rowCount === sheet.rowCount && from.every((row, at) => row === at));
  const cellsBefore = new Map(sheet.columns.map(({ id, cells }) => [id, cells]));
  let changedCount = 0;
  const columns = heads.map(({ id, name }) => {
    const before = cellsBefore.get(id);
    const after = written[writtenIds.indexOf(id)] ?? merged?.get(id);
    const count = after ? countChanges(before, after, from) : 0;
    changedCount += count;
    if (!before || count > 0) return { id, name, cells: after };
    return { id, name, cells: keepsRows ? before : gather(before, from) };
  });

  const idOf = memo((title?: string) =>
    title === undefined ? writtenIds[0] : findColumns(sheet.columns, [title])[0].id,
  );
  return {
    sheet: { columns, rowCount },
    failures: failures.map(({ row, reason, column }) => ({ row, columnId: idOf(column), reason })),
    changedCount,
  };
}
