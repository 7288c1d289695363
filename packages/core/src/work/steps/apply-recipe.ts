import { isShapeStep, type RepairStep, type ShapeStep, type Step } from '@emend/recipe';
import { authoriseWholeRecipe } from '../../cleaning/recipe/authorise-recipe';
import { findAnswer, type LedgerWriter, writeLedger } from '../../ledger/changeset';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { Refusal } from '../../platform/refusal';
import { heavyWrite, offload } from '../../platform/runs/heavy-work';
import { ScratchCache } from '../../platform/table/dry-run';
import { readHead, type TableHead } from '../../platform/table/head';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { carriedMarks, keepToColumns } from '../../tables/steps/due-marks';
import { addRecipeStep } from '../../tables/steps/recipe-steps';
import { recordDue } from '../../tables/steps/record-marks';
import { runRepairStep } from '../../tables/steps/run-repair-step';
import { refuseStepError } from '../../tables/steps/run-step';
import { openTrack } from '../../tables/steps/track';
import { makeStep } from './apply-step';
import { readSource, recipeRequestSchema, refuseAtStep } from './recipe-request';
import { bindStep } from './step-request';

/** Its writes are the step's, and not the person's, who has not seen them. */
async function makeRepairStep(
  writer: LedgerWriter,
  table: TableHead,
  step: RepairStep,
  isPreparation: boolean,
) {
  const { tx, cache } = writer;
  const store = { db: tx, cache };
  const bound = bindStep(table, step);
  const changeset = await writer.append(
    { kind: 'edit', summary: 'Repaired cells by a step of a recipe' },
    { isPreparation },
  );
  const id = await addRecipeStep(tx, changeset, bound);
  const [before, track] = [await openTrack(store, table), await openTrack(store, table)];
  const isOld = new Map(bound.columns.map((column) => [column.id, () => false]));
  await runRepairStep(track, { ...bound, id, restsOn: [] }, isOld).catch(refuseStepError);
  const due = keepToColumns(table, await carriedMarks(track, before));
  for (const columnId of isOld.keys()) {
    const { decided } = await readColumn(store, table, columnId);
    const own = due.filter((cell) => cell.columnId === columnId);
    await recordDue(
      writer,
      changeset,
      own.filter(({ row, value }) => !decided.get(row)?.rejected.includes(value)),
    );
  }
}

interface Application {
  readonly tableId: string;
  readonly basedOn: number;
  readonly steps: readonly Step[];
  readonly idempotencyKey: string;
}

/** A changeset for each step, in one transaction. */
async function applySteps(context: SignedInContext, { steps, ...request }: Application) {
  const { role, viewer } = await authoriseWholeRecipe(context, request.tableId, 'reshape');
  const cache = new ScratchCache(context.cache);
  return writeLedger({ ...context, cache }, { ...request, role }, async (writer) => {
    for (const [place, step] of steps.entries()) {
      const table = { ...((await readHead(writer.tx, request.tableId)) as TableHead), seenBy: viewer };
      if (place === 0 && (table.layout?.version ?? 0) > request.basedOn)
        throw new Refusal('conflict', 'The table has been reshaped since you looked. Please look again.');
      context.inHand?.report(`Running step ${place + 1} of ${steps.length}`, place / steps.length);
      const isPreparation = place < steps.length - 1;
      const make = async () =>
        isShapeStep(step)
          ? makeStep(writer, table, bindStep(table, step as ShapeStep), { isPreparation })
          : makeRepairStep(writer, table, step as RepairStep, isPreparation);
      await make().catch(refuseAtStep(place));
      await writer.follow();
    }
  });
}

export const applyingRecipe = heavyWrite('apply-recipe', applySteps);

/** Runs a recipe on the table as it is, and adds its steps to the table's own: all of them, or none. */
export const applyRecipe = defineUseCase(
  recipeRequestSchema.extend({ idempotencyKey: field.idempotencyKey }),
  async (context, { source, ...request }) => {
    const { actor, db } = context;
    await authoriseWholeRecipe(context, request.tableId, 'reshape');
    const earlier = await findAnswer(db, actor.id, request);
    if (earlier) return earlier;
    const { steps } = await readSource(context, source);
    // Its patterns can be slow on few values.
    return offload(context, applyingRecipe, true, { ...request, steps, actor });
  },
);
