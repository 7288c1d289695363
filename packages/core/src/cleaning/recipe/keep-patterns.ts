import { learnSteps, stepSchema } from '@emend/recipe';
import { type CellWrite, groupBy, keepRows, type Proposal, withWrites } from '@emend/table';
import type { Changeset } from '../../generated/client';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { type SubjectCell, withSubject } from '../../ledger/subject';
import { areLarge } from '../../platform/runs/heavy-work';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { atVersion, type ColumnHead, type TableHead } from '../../platform/table/head';
import { addRecipeStep, type BoundStep, isStepFactor } from '../../tables/steps/recipe-steps';
import { type ColumnView, readColumnView } from '../findings/column-view';
import { readProposedAt } from '../findings/job-proposals';
import { latestCleanRunId } from '../findings/read-findings';

/** The web process writes so many between other requests. */
const FEW_CELLS = 2000;

/** Whether a decision on proposals is for a worker. To learn steps from any number of them is to read their whole column. */
export const isHeavyDecision = (table: TableHead, cellCount: number, learns: boolean): boolean =>
  cellCount > FEW_CELLS || (learns && areLarge([table]));

/** Proposals that a person has accepted, in a column as they saw it. */
interface Acceptance {
  readonly column: ColumnHead;
  readonly seen: ColumnView;
  readonly proposals: readonly Proposal[];
  /** Rows that are no longer waiting, such as those that were unticked, which a step must leave as they are. */
  readonly kept: readonly number[];
  /** What the cells held before, where a job has applied the repairs already. */
  readonly unrepaired?: readonly CellWrite[];
}

/** The steps that make the same repairs in later files, where they follow from a value alone. */
export async function generalise(
  services: Services,
  table: TableHead,
  { column: { id, title }, seen, proposals, kept, unrepaired = [] }: Acceptance,
): Promise<BoundStep[]> {
  // What a step has proposed needs no second step.
  const accepted = proposals.filter(({ factors }) => !factors.some(isStepFactor));
  if (accepted.length === 0) return [];
  const { ids } = await readPresentRows(services, table);
  const places = new Uint32Array(table.rowIdCount);
  for (let place = 0; place < ids.length; place++) places[ids[place]] = place;
  const isDecided = new Uint8Array(table.rowIdCount);
  for (const { row } of proposals) isDecided[row] = 1;
  for (const row of kept) isDecided[row] = 1;
  const waiting = seen.summary().proposals;
  const learnt = await learnSteps({
    title,
    column: keepRows(withWrites(seen.snapshot.current, unrepaired), ids),
    accepted:
      ids.length === table.rowIdCount ? accepted : accepted.map((own) => ({ ...own, row: places[own.row] })),
    open: Array.from(
      waiting.placesWhere((at) => !isDecided[waiting.rows[at]]),
      (at) => ({
        row: places[waiting.rows[at]],
        after: waiting.afterAt(at),
        confidence: waiting.confidences[at],
      }),
    ),
    format: seen.findings.format,
  });
  return learnt.map((step) => ({ step, columns: [{ id, title }] }));
}

/** The one repair that a program has proposed or made in a cell. People's fixes and steps are in the recipe already. */
function offeredAt({ state, subject }: SubjectCell): number | undefined {
  const entry = state.proposals[0] ?? state.write;
  // A step's repair is carried too, and a copy does not say which cells it was read from.
  const isOffer = subject.newValues.length === 1 && entry.personId === null && !entry.carriedFrom;
  return (isOffer && entry.repairVersion) || undefined;
}

/** The same for a pattern that is accepted in a task, as it stood at `basedOn`. */
export async function generaliseTask(
  services: Services,
  head: TableHead,
  { basedOn, except }: { basedOn: number; except: readonly number[] },
  cells: readonly SubjectCell[],
): Promise<BoundStep[]> {
  if (cells.length === 0) return [];
  const [{ column, snapshot }, table] = [cells[0], atVersion(head, basedOn)];
  const unticked = except
    .filter((row) => row < table.rowIdCount)
    .map((row) => withSubject({ column, snapshot, row }));
  const proposals: Proposal[] = [];
  const unrepaired: CellWrite[] = [];
  for (const some of [cells, unticked])
    for (const [version, own] of groupBy(some, offeredAt)) {
      if (version === undefined) continue;
      const made = await readProposedAt(services, table, column.id, version);
      for (const { row, state, subject } of own) {
        const proposal = made.get(row);
        if (proposal && some === cells) proposals.push(proposal);
        if (proposal && subject.oldValue !== state.value) unrepaired.push({ row, value: subject.oldValue });
      }
    }
  if (proposals.length === 0) return [];
  const seen = await readColumnView(services, table, await latestCleanRunId(services, head), column.id);
  const kept = cells.map(({ row }) => row).concat(except);
  return generalise(services, table, { column, seen, proposals, kept, unrepaired });
}

/** But for one that quotes a value too long for a recipe. */
export async function keepSteps(
  tx: Transaction,
  changeset: Changeset,
  steps: readonly BoundStep[],
): Promise<void> {
  for (const bound of steps)
    if (stepSchema.safeParse(bound.step).success) await addRecipeStep(tx, changeset, bound);
}
