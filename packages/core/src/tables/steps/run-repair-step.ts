import { applyStep, planStep, type Step } from '@emend/recipe';
import { type CellWrite, valueAt, withWrites } from '@emend/table';
import { memo } from '@emend/values';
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
) {
  const { rows } = track;
  const cells = new Map(
    await Promise.all([...isOld.keys()].map(async (id) => [id, await track.cells(id)] as const)),
  );
  const sheet = sheetFor(step, track.columns, rows, (id) => cells.get(id)?.current);
  const isOpen = (id: number, row: number) =>
    !isOld.get(id)?.(row) && !cells.get(id)?.marks.get(row)?.personId;
  const { chosen, ...plan } = await planStep(step.step, sheet, choiceOf(step, rows, track.rowIdCount));
  const ids = [...cells.keys()];
  const open = Uint8Array.from(rows, (row, at) =>
    Number(chosen?.[at] !== 0 && ids.some((id) => isOpen(id, row))),
  );
  if (!open.includes(1)) return;
  const applied = await applyStep(step.step, { ...plan, chosen: open }, sheet);
  // Cells with the same past share one mark, as there may be a million.
  const markAfter = memo((earlier?: Mark) => repairMark(step, earlier));
  for (const [place, { id, cells: after }] of applied.sheet.columns.entries()) {
    const own = cells.get(id);
    if (!own || after === sheet.columns[place].cells) continue;
    const writes: CellWrite[] = [];
    for (const [at, row] of rows.entries()) {
      if (!open[at] || !isOpen(id, row) || valueAt(after, at) === valueAt(own.current, row)) continue;
      writes.push({ row, value: valueAt(after, at) });
      own.marks.set(row, markAfter(own.marks.get(row)));
    }
    track.set(id, { ...own, current: withWrites(own.current, writes) });
  }
  for (const { row, columnId, reason } of applied.failures) {
    const marks = cells.get(columnId)?.marks;
    if (isOpen(columnId, rows[row]) && !marks?.has(rows[row]))
      marks?.set(rows[row], { ...stepMark(step, reason), repair: 'change' });
  }
}
