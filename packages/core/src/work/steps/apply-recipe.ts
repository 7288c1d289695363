import { isShapeStep, type RepairStep, readRecipe, type ShapeStep, type Step } from '@emend/recipe';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authoriseWholeRecipe } from '../../cleaning/recipe/authorise-recipe';
import { readPortableSteps } from '../../cleaning/recipe/export-recipe';
import { findAnswer, type LedgerWriter, writeLedger } from '../../ledger/changeset';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { Refusal } from '../../platform/refusal';
import { heavyWork, offload } from '../../platform/runs/heavy-work';
import { ScratchCache } from '../../platform/table/dry-run';
import { readHead, type TableHead } from '../../platform/table/head';
import { type Actor, defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { carriedMarks, keepToColumns } from '../../tables/steps/due-marks';
import { runRepairStep } from '../../tables/steps/rebuild';
import { addRecipeStep } from '../../tables/steps/recipe-steps';
import { recordDue } from '../../tables/steps/record-marks';
import { refuseStepError } from '../../tables/steps/run-step';
import { openTrack } from '../../tables/steps/track';
import { makeStep } from './apply-step';
import { bindStep } from './step-request';

const MAX_STEPS = 500;

export const recipeRequestSchema = z.object({
  tableId: field.id,
  basedOn: field.index,
  /** A recipe's file, or the table whose recipe it is. */
  source: z.union([z.object({ text: z.string() }), z.object({ tableId: field.id })]),
});

async function openSource(context: SignedInContext, source: z.output<typeof recipeRequestSchema>['source']) {
  if ('text' in source) return { ...readRecipe(source.text), leftOut: [] };
  return readPortableSteps(context, (await authoriseWholeRecipe(context, source.tableId, 'browse')).table);
}

/** The steps that are on. */
export async function readSource(...request: Parameters<typeof openSource>) {
  const { leftOut, ...recipe } = await openSource(...request).catch(refuseStepError);
  const steps = recipe.steps.flatMap(({ isOff, step }) => (isOff ? [] : step));
  if (steps.length === 0) throw new Refusal('invalid', 'This recipe has no steps to apply.');
  if (steps.length > MAX_STEPS)
    throw new Refusal('tooLarge', `At most ${counted(MAX_STEPS, 'step')} can be applied at once.`);
  return { steps, leftOut };
}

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
      tx,
      changeset,
      own.filter(({ row, value }) => !decided.get(row)?.rejected.includes(value)),
    );
  }
}

export interface Application {
  readonly tableId: string;
  readonly basedOn: number;
  readonly steps: readonly Step[];
  readonly idempotencyKey: string;
}

/** A changeset for each step, in one transaction. */
export async function applySteps(context: SignedInContext, { steps, ...request }: Application) {
  // Again, as they may have lost their role while this waited for a worker.
  const { role, viewer } = await authoriseWholeRecipe(context, request.tableId, 'reshape');
  const cache = new ScratchCache(context.cache);
  return writeLedger({ ...context, cache }, { ...request, role }, async (writer) => {
    for (const [place, step] of steps.entries()) {
      const table = { ...((await readHead(writer.tx, request.tableId)) as TableHead), seenBy: viewer };
      if (place === 0 && (table.layout?.version ?? 0) > request.basedOn)
        throw new Refusal('conflict', 'The table has been reshaped since you looked. Please look again.');
      const isPreparation = place < steps.length - 1;
      try {
        await (isShapeStep(step)
          ? makeStep(writer, table, bindStep(table, step as ShapeStep), { isPreparation })
          : makeRepairStep(writer, table, step as RepairStep, isPreparation));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        throw new Refusal(error.code, `Step ${place + 1} cannot run, so none has. ${error.message}`);
      }
      await writer.follow();
    }
  });
}

export const applyingRecipe = heavyWork(
  'apply-recipe',
  (services, { actor, ...application }: Application & { actor: Actor }) =>
    applySteps({ ...services, actor }, application),
);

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
