import { changesRows, isShapeStep, packPlan, unpackPlan } from '@emend/recipe';
import { valueAt } from '@emend/table';
import type { Changeset } from '../../generated/client';
import { addressOf } from '../../ledger/cells';
import type { Follower, LedgerWriter } from '../../ledger/changeset';
import { readChangeset } from '../../ledger/retract';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { asFiled, atVersion, readHead, type TableHead } from '../../platform/table/head';
import { readUndoneVersions } from '../../platform/table/in-force';
import type { Layout } from '../../platform/table/layouts';
import { liveLoads } from '../../platform/table/loads';
import { type DueMark, dueMarks } from '../../tables/steps/due-marks';
import { lookUpAsLast } from '../../tables/steps/look-ups';
import { markOf } from '../../tables/steps/marks';
import { readRawTable, runSteps } from '../../tables/steps/rebuild';
import { absencesOf, rowsDecidedIn } from '../../tables/steps/recall';
import { isRunning, readRecipeSteps, readStepAt, type StoredStep } from '../../tables/steps/recipe-steps';
import { recordMarks } from '../../tables/steps/record-marks';
import { arrange, idsRead, isCosmetic, sourceIdsOf } from '../../tables/steps/sheets';
import { addLayout, storeTrack } from '../../tables/steps/store-layout';
import { laidOutColumns } from '../../tables/steps/track';
import { reopenRuns } from '../jobs/reopen-jobs';
import { endSamples, readFinishedJobs } from '../reload/load-jobs';
import { startAfresh } from '../reload/put-in-force';
import { convertedBy } from './hand-down';
import { readCarried, withdrawalsOf } from './withdraw-carried';

/** An undo or a redo of a load or a step. */
interface Turn {
  readonly writer: LedgerWriter;
  readonly changeset: Changeset;
  readonly isRedo: boolean;
  readonly before: TableHead;
  /** With the file that is now in force, but the old layout. */
  readonly now: TableHead;
  readonly step?: StoredStep;
}

/** The shape steps are those that ran last, as they ran: moving or switching them waits for the next load. */
async function stepsToRun({ writer, before, step, isRedo }: Turn): Promise<StoredStep[]> {
  const recipe = await readRecipeSteps(writer.tx, before.id);
  const script = (before.layout?.script ?? []).flatMap(
    ({ stepId }) => recipe.find(({ id }) => id === stepId) ?? [],
  );
  if (step && isRedo) {
    const next = script.findIndex(({ version }) => version > step.version);
    script.splice(next < 0 ? script.length : next, 0, step);
  }
  const shaping = new Set(script.map(({ id }) => id));
  const steps = recipe.flatMap((own) => {
    if (isShapeStep(own.step)) return shaping.has(own.id) ? (script.shift() as StoredStep) : [];
    return isRunning(own) ? own : [];
  });
  return Promise.all(steps.map((own) => lookUpAsLast(writer.tx, before, own)));
}

const shapingOf = (steps: readonly StoredStep[]) => steps.filter(({ step }) => isShapeStep(step));

/** Whether anything that a step reads has been decided since its undo. */
async function hasLateAnswers({ writer, before, step, isRedo }: Turn): Promise<boolean> {
  const absence = step && isRedo && absencesOf(before, step).at(-1);
  if (!absence) return false;
  const store = { db: writer.tx, cache: writer.cache };
  for (const id of idsRead(step, laidOutColumns(before)))
    if ((await rowsDecidedIn(store, before, id, absence)).size > 0) return true;
  return false;
}

/** An earlier layout of the same files and steps, if all that was written with it still stands, and is all there is. */
async function findSame(turn: Turn, script: readonly StoredStep[]) {
  if (await hasLateAnswers(turn)) return undefined;
  const { writer, now } = turn;
  const loads = liveLoads(now.loads, now.version).map(({ version }) => version);
  const undone = await readUndoneVersions(writer.tx, now.id);
  return now.layouts.findLast(
    (layout) =>
      `${layout.loadVersions}` === `${loads}` &&
      `${layout.script.map(({ stepId }) => stepId)}` === `${script.map(({ id }) => id)}` &&
      ![layout.version, ...layout.script.map(({ ranAt }) => ranAt)].some((version) => undone.has(version)),
  );
}

/** A rename or a reorder leaves every cell as it is, so only the header is worked out again. */
async function relabel(turn: Turn): Promise<void> {
  const { writer, changeset, before, now } = turn;
  const script = shapingOf(await stepsToRun(turn));
  const { tx } = writer;
  const { tableId, version } = changeset;
  const layout = before.layout as Layout;
  const columns = script
    .reduce((earlier, step) => arrange(step, earlier), [...laidOutColumns(asFiled(now))])
    .map((column) => ({
      ...column,
      baseAt: layout.columns.find(({ id }) => id === column.id)?.baseAt ?? null,
    }));
  const ranAt = (id: number) => layout.script.find(({ stepId }) => stepId === id)?.ranAt ?? version;
  const entries = script.map(({ id }) => ({ stepId: id, ranAt: ranAt(id) }));
  await addLayout(tx, changeset, { ...layout, columns, script: entries }, { loadedAt: before.loadedAt });
  const place = entries.findIndex((entry) => entry.ranAt === version);
  if (place < 0) return;
  // It had as many rows as the next step has.
  const next = entries.at(place + 1);
  const where = next && { stepId_version: { stepId: next.stepId, version: next.ranAt } };
  const { rowCount } = where ? unpackPlan((await tx.stepPlan.findUniqueOrThrow({ where })).plan) : layout;
  await tx.stepPlan.create({
    data: { tableId, version, stepId: entries[place].stepId, plan: packPlan({ rowCount }) },
  });
}

/** A value that was given after the step is kept by its undo, though its cell's base changes. */
async function keptAnswers({ writer, before, step, isRedo }: Turn, after: TableHead): Promise<DueMark[]> {
  if (!step || isRedo || changesRows(step.step)) return [];
  const store = { db: writer.tx, cache: writer.cache };
  const kept: DueMark[] = [];
  for (const columnId of sourceIdsOf(step).keys()) {
    if (step.madeIds.includes(columnId)) continue;
    const { imported, decided } = await readColumn(store, before, columnId);
    const base = await readImportedColumn(store, after, columnId);
    for (const [row, state] of decided) {
      const { write, value } = state;
      const mark = markOf(columnId, row, state);
      const isLater = write && !write.carriedFrom && write.version > step.version;
      if (!mark || !isLater || valueAt(base, row) === valueAt(imported, row)) continue;
      kept.push({
        columnId,
        row,
        value,
        before: valueAt(base, row),
        mark: { ...mark, restsOn: [write.version] },
      });
    }
  }
  return kept;
}

/** Unless somebody has set them since, a column's type and style come and go with the step that converted it. */
async function followSettings({ writer, changeset, before, step, isRedo }: Turn) {
  const converted = step && convertedBy(step);
  const column = before.columns.find(({ id }) => id === converted?.columnId);
  if (!step || !converted || !column) return;
  const { type, style, mode } = column.settings;
  if (!isRedo && (type !== converted.type || style !== converted.style)) return;
  const earlier = atVersion(before, step.version - 1).columns.find(({ id }) => id === column.id)?.settings;
  const settings = isRedo ? converted : { type: earlier?.type, style: earlier?.style };
  await writer.tx.columnSetting.create({
    data: { ...settings, mode, columnId: column.id, version: changeset.version },
  });
}

/** Says whether any base may have changed. */
async function layOutAgain(turn: Turn): Promise<boolean> {
  const { writer, changeset, before, now, step, isRedo } = turn;
  const { tx, cache } = writer;
  const store = { db: tx, cache };
  const steps = await stepsToRun(turn);
  const script = shapingOf(steps);
  if (!before.layout && steps.length === 0 && now.loadedAt !== now.version) return false;

  const dropped = new Set(step && !isRedo ? [step.version] : []);
  const same = await findSame(turn, script);
  let due: DueMark[] = [];
  if (same) await addLayout(tx, changeset, { ...same, rowIdCount: now.rowIdCount });
  else {
    const track = await runSteps(store, before, await readRawTable(store, asFiled(now)), steps, now.version);
    due = await dueMarks(store, before, track, now.version, dropped);
    await storeTrack(tx, changeset, before, track, { idOf: (id) => id });
  }
  const after = (await readHead(tx, now.id)) as TableHead;
  const kept = await keptAnswers(turn, after);
  const isKept = new Set(kept.map(addressOf));
  const carried = step && !isRedo ? await readCarried(writer, step.version) : [];
  await recordMarks(writer, changeset, {
    before,
    after,
    baseOf: (id) => readImportedColumn(store, after, id),
    due: [...due.filter((cell) => !isKept.has(addressOf(cell))), ...kept],
    withdrawals: withdrawalsOf(carried),
  });
  await followSettings(turn);
  await startAfresh(writer, changeset);
  if (!step) await endSamples(tx, now.id);
  return true;
}

/** An undo may leave another file or other steps in force. */
export const followLayouts: Follower = async (writer, changeset) => {
  const { tableId, version, undoes } = changeset;
  const target = undoes === null ? null : await readChangeset(writer, undoes);
  const original = target?.undone ?? target;
  if (original?.kind !== 'import' && original?.kind !== 'step') return;
  const now = (await readHead(writer.tx, tableId)) as TableHead;
  const step = original.kind === 'step' ? await readStepAt(writer.tx, tableId, original.version) : undefined;
  const turn = {
    writer,
    changeset,
    now,
    step,
    isRedo: original !== target,
    before: atVersion(now, version - 1),
  };
  if (step && isCosmetic(step.step)) return relabel(turn);
  const isRebased = await layOutAgain(turn);
  // A run may have finished only because a file lacked its work, or because what was found in one had lapsed.
  const finished = (await readFinishedJobs(writer.tx, tableId)).map(({ last }) => last.id);
  const ids = await reopenRuns(writer, { id: { in: finished }, endedAt: { gte: target?.createdAt } });
  // They go on whatever routing finds, as they must first choose their cells in the table that is back.
  if (isRebased) await writer.tx.jobRun.updateMany({ where: { id: { in: ids } }, data: { wasDoneAt: null } });
};
