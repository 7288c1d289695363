import { learnSteps, stepSchema } from '@emend/recipe';
import { keepRows, type Proposal, withWrites } from '@emend/table';
import type { Changeset } from '../../generated/client';
import type { SeenCell } from '../../ledger/cells';
import { readColumn, stateAt } from '../../ledger/snapshot/column-snapshot';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { subjectOf } from '../../ledger/subject';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { atVersion, columnOf, type TableHead } from '../../platform/table/head';
import type { SignedInContext } from '../../platform/use-case';
import { addRecipeStep, type BoundStep, isStepFactor } from '../../tables/steps/recipe-steps';
import { readColumnView } from '../findings/column-view';
import { readProposedAt } from '../findings/job-proposals';
import { latestCleanRunId } from '../findings/read-findings';

interface Acceptance {
  /** As the person saw it. */
  readonly table: TableHead;
  readonly runId: string | null;
  /** `kept` are the rows whose proposals were unticked, which a step must leave as they are. */
  readonly columns: readonly { columnId: number; rows: number[]; kept: readonly number[] }[];
  /** The repairs are a job's, which may have applied them already. */
  readonly isInTask?: boolean;
}

type Offer = Proposal & { readonly before: string };

/** By row, the one repair that a program has proposed or made there. People's fixes and steps are in the recipe already. */
async function readOffers(services: Services, table: TableHead, columnId: number, rows: readonly number[]) {
  const snapshot = await readColumn(services, table, columnId);
  const offers = new Map<number, Offer>();
  for (const row of rows) {
    const state = stateAt(snapshot, row);
    const { oldValue: before, newValues } = subjectOf(snapshot, row, state);
    const entry = state.proposals[0] ?? state.write;
    if (newValues.length !== 1 || !entry.repairVersion || entry.personId !== null) continue;
    const proposal = (await readProposedAt(services, table, columnId, entry.repairVersion)).get(row);
    // A step's repair is carried too, and a copy does not say which cells it was read from.
    if (proposal && !entry.carriedFrom) offers.set(row, { ...proposal, before });
  }
  return offers;
}

export const generalising = heavyWork(
  'learn-steps',
  async (services, { table, runId, columns, isInTask }: Acceptance) => {
    const { ids } = await readPresentRows(services, table);
    const places = new Uint32Array(table.rowIdCount);
    for (const [place, row] of ids.entries()) places[row] = place;
    const steps: BoundStep[] = [];
    for (const { columnId: id, rows, kept } of columns) {
      const { title } = columnOf(table, id);
      const view = await readColumnView(services, table, runId, id);
      const [isAccepted, isKept] = [new Set(rows), new Set(kept)];
      const offers = isInTask
        ? await readOffers(services, table, id, [...rows, ...kept.filter((row) => row < table.rowIdCount)])
        : undefined;
      const unrepaired = Array.from(offers ?? [], ([row, { before }]) => ({ row, value: before }));
      const proposalsIn = (rows: number[], among?: ReadonlyMap<number, Proposal>) =>
        rows.flatMap((row) => {
          const proposal = among ? among.get(row) : view.openProposal(row);
          return proposal ? { ...proposal, row: places[row] } : [];
        });
      const learnt = await learnSteps({
        title,
        column: keepRows(withWrites(view.snapshot.current, unrepaired), ids),
        // What a step has proposed needs no second step.
        accepted: proposalsIn(rows, offers).filter(({ factors }) => !factors.some(isStepFactor)),
        open: proposalsIn(
          [...view.summary().proposals.rows].filter((row) => !isAccepted.has(row) && !isKept.has(row)),
        ),
        format: view.findings.format,
      });
      steps.push(...learnt.map((step) => ({ step, columns: [{ id, title }] })));
    }
    return steps;
  },
);

/** The steps that make the same repairs in later files, where they follow from a value alone. */
export const generalise = (context: SignedInContext, acceptance: Acceptance) =>
  offload(context, generalising, acceptance.columns.length > 0 && areLarge([acceptance.table]), acceptance);

/** The same for a pattern that is accepted in a task, as it stood at `basedOn`. */
export async function generaliseTask(
  context: SignedInContext,
  table: TableHead,
  { basedOn, except }: { basedOn: number; except: readonly number[] },
  cells: readonly SeenCell[],
) {
  const columns = cells
    .slice(0, 1)
    .map(({ column }) => ({ columnId: column.id, rows: cells.map(({ row }) => row), kept: except }));
  const runId = await latestCleanRunId(context, table);
  return generalise(context, { table: atVersion(table, basedOn), runId, columns, isInTask: true });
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
