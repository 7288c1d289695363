import { learnSteps, stepSchema } from '@emend/recipe';
import { keepRows, type Proposal } from '@emend/table';
import type { Changeset } from '../../generated/client';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import type { Transaction } from '../../platform/services/database';
import { columnOf, type TableHead } from '../../platform/table/head';
import type { SignedInContext } from '../../platform/use-case';
import { addRecipeStep, type BoundStep } from '../../tables/steps/recipe-steps';
import { readColumnView } from '../findings/column-view';

interface Acceptance {
  /** As the person saw it. */
  readonly table: TableHead;
  readonly runId: string | null;
  /** `kept` are the rows whose proposals were unticked, which a step must leave as they are. */
  readonly columns: readonly { columnId: number; rows: number[]; kept: readonly number[] }[];
}

export const generalising = heavyWork(
  'learn-steps',
  async (services, { table, runId, columns }: Acceptance) => {
    const { ids } = await readPresentRows(services, table);
    const places = new Uint32Array(table.rowIdCount);
    for (const [place, row] of ids.entries()) places[row] = place;
    const steps: BoundStep[] = [];
    for (const { columnId: id, rows, kept } of columns) {
      const { title } = columnOf(table, id);
      const view = await readColumnView(services, table, runId, id);
      const [isAccepted, isKept] = [new Set(rows), new Set(kept)];
      const proposalsIn = (rows: number[]) =>
        rows.map((row) => ({ ...(view.openProposal(row) as Proposal), row: places[row] }));
      const learnt = await learnSteps({
        title,
        column: keepRows(view.snapshot.current, ids),
        accepted: proposalsIn(rows),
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

/** But for one that quotes a value too long for a recipe. */
export async function keepSteps(
  tx: Transaction,
  changeset: Changeset,
  steps: readonly BoundStep[],
): Promise<void> {
  for (const bound of steps)
    if (stepSchema.safeParse(bound.step).success) await addRecipeStep(tx, changeset, bound);
}
