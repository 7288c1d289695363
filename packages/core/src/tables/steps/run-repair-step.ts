import { applyStep, planStep, type Step } from '@emend/recipe';
import { rowsWhere, sameCells, valueAt, withWrites } from '@emend/table';
import { memo } from '@emend/values';
import { MAX_CELLS } from '../../ledger/record';
import { refuseTooManyMarks } from './due-marks';
import { type Mark, stepMark } from './marks';
import { choiceOf, type RunningStep } from './run-step';
import { sheetFor } from './sheets';
import type { Track } from './track';

const isTidying = (step: Step) =>
  step.kind === 'style' || (step.kind === 'fix' && step.fix.kind === 'spaces');

function repairMark(step: RunningStep, earlier?: Mark): Mark {
  const { stepIds = [], restsOn = [], factorSetIds = [] } = earlier?.kind === 'applied' ? earlier : {};
  const mark = stepMark({ id: step.id, restsOn: [...restsOn, ...step.restsOn] });
  const repair = isTidying(step.step) && earlier?.repair !== 'change' ? 'tidying' : 'change';
  return { ...mark, repair, factorSetIds, stepIds: [...stepIds, step.id] };
}

/** It leaves alone the cells that were there when it was made, and any that a person has spoken of. */
export async function runRepairStep(
  track: Track,
  step: RunningStep,
  isOld: Map<number, (row: number) => boolean>,
  /** At most so many of its repairs in these columns are in the ledger already, from earlier loads. */
  countRecorded = async (_columnIds: number[]) => 0,
) {
  const { rows } = track;
  const cells = new Map(
    await Promise.all([...isOld.keys()].map(async (id) => [id, await track.cells(id)] as const)),
  );
  const sheet = sheetFor(step, track.columns, rows, (id) => cells.get(id)?.current);
  const isOpen = (id: number, row: number) =>
    !isOld.get(id)?.(row) && !cells.get(id)?.marks.get(row)?.personId;
  const { chosen, ...plan } = await planStep(step.step, sheet, choiceOf(step, rows, track.rowIdCount));
  const open = new Uint8Array(rows.length);
  for (const id of cells.keys())
    for (let at = 0; at < rows.length; at++) if (chosen?.[at] !== 0 && isOpen(id, rows[at])) open[at] = 1;
  if (!open.includes(1)) return;
  const applied = await applyStep(step.step, { ...plan, chosen: open }, sheet);
  // Cells with the same past share one mark, as there may be a million.
  const markAfter = memo((earlier?: Mark) => repairMark(step, earlier));
  const changes = applied.sheet.columns.flatMap(({ id, cells: after }, place) => {
    const own = cells.get(id);
    if (!own || after === sheet.columns[place].cells) return [];
    const isSame = sameCells(after, own.current);
    const changed = rowsWhere(rows.length, (at) => open[at] && isOpen(id, rows[at]) && !isSame(at, rows[at]));
    return { id, own, after, changed };
  });
  // Before each takes memory.
  const count = changes.reduce((sum, { changed }) => sum + changed.length, 0);
  if (count > MAX_CELLS) refuseTooManyMarks(count - (await countRecorded([...cells.keys()])));
  for (const { id, own, after, changed } of changes) {
    const writes = Array.from(changed, (at) => ({ row: rows[at], value: valueAt(after, at) }));
    for (const { row } of writes) own.marks.set(row, markAfter(own.marks.get(row)));
    track.set(id, { ...own, current: withWrites(own.current, writes) });
  }
  for (const { row, columnId, reason } of applied.failures) {
    const marks = cells.get(columnId)?.marks;
    if (isOpen(columnId, rows[row]) && !marks?.has(rows[row]))
      marks?.set(rows[row], { ...stepMark(step, reason), repair: 'change' });
  }
}
