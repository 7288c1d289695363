import { changesRows } from '@emend/recipe';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import { asSeenBy, authorise } from '../../access/authorise';
import type { Changeset } from '../../generated/client';
import { findAnswer, type LedgerWriter, writeLedger } from '../../ledger/changeset';
import type { Store } from '../../ledger/snapshot/present-rows';
import { Refusal } from '../../platform/refusal';
import { areLarge, heavyWrite, offload } from '../../platform/runs/heavy-work';
import { readHead, type TableHead } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { carriedMarks } from '../../tables/steps/due-marks';
import { addRecipeStep, titleOf } from '../../tables/steps/recipe-steps';
import { recordMarks } from '../../tables/steps/record-marks';
import { refuseStepError, runShapeStep } from '../../tables/steps/run-step';
import { isCosmetic, movesCells } from '../../tables/steps/sheets';
import { storeTrack } from '../../tables/steps/store-layout';
import { openTrack } from '../../tables/steps/track';
import { addColumns } from '../../tables/uploads/add-columns';
import { startStandingJob } from '../jobs/standing-job';
import { startAfresh } from '../reload/put-in-force';
import { checkStep } from './check-step';
import { convertedBy, handDown } from './hand-down';
import { type NewStep, readStepRequest, stepRequestSchema } from './step-request';

/** Each is a row of the ledger. */
const MAX_FAILURES = 100_000;
/** Stands for the step's own id until it has one. */
const NEW_STEP = 0;

/** All of a step that can be worked out before the table is locked. */
async function prepareStep(store: Store, table: TableHead, bound: NewStep) {
  const [before, track] = [await openTrack(store, table), await openTrack(store, table)];
  await runShapeStep(track, { ...bound, id: NEW_STEP, restsOn: [] }).catch(refuseStepError);
  const due = await carriedMarks(track, before);
  const failureCount = due.filter(({ mark }) => mark.reason !== undefined).length;
  if (failureCount > MAX_FAILURES) {
    throw new Refusal(
      'tooLarge',
      `This fails on ${counted(failureCount, 'cell')}, and one step can flag at most ${counted(MAX_FAILURES, 'cell')}. Change it, or narrow the view.`,
    );
  }
  return { table, bound, track, due };
}

type Prepared = Awaited<ReturnType<typeof prepareStep>>;

/** What somebody has decided since the author looked would be left behind, or go unseen with its row. */
async function refuseOvertaken({ tx }: LedgerWriter, now: TableHead, { table, bound, track }: Prepared) {
  if (now.layout?.version !== table.layout?.version)
    throw new Refusal('conflict', 'The table has been reshaped since you looked. Please look again.');
  if (now.version === table.version || isCosmetic(bound.step)) return;
  const decided = await tx.$queryRaw<{ columnId: number; rows: number[]; name: string }[]>`
    SELECT "columnId", array_agg(row) AS rows, CASE WHEN c.kind = 'program' THEN 'A program' ELSE u.name END AS name
    FROM "Decision" d JOIN "Changeset" c USING ("tableId", version) JOIN "User" u ON u.id = c."authorId"
    WHERE "tableId" = ${table.id}::uuid AND version > ${table.version} AND d.kind NOT IN ('rejected', 'proposed')
      AND (d.kind <> 'flagged' OR c.kind <> 'program') GROUP BY 1, 3`;
  const stays = new Uint8Array(track.rowIdCount);
  for (const row of track.rows) stays[row] = 1;
  const clash = decided.find(
    ({ columnId, rows }) =>
      movesCells(bound.step) ||
      bound.columns.some(({ id }) => id === columnId) ||
      (changesRows(bound.step) && rows.some((row) => !stays[row])),
  );
  if (clash)
    throw new Refusal(
      'conflict',
      `${clash.name} has worked on these cells since you looked. Please look again.`,
    );
}

async function recordStep(
  writer: LedgerWriter,
  prepared: Prepared,
  { note, isPreparation }: { note?: string; isPreparation?: boolean },
): Promise<Changeset> {
  const { tx } = writer;
  const { table, track } = prepared;
  const before = (await readHead(tx, table.id)) as TableHead;
  await refuseOvertaken(writer, before, prepared);
  await checkStep(tx, table.seenBy ? asSeenBy(before, table.seenBy) : before, prepared.bound);
  const changeset = await writer.append(
    { kind: 'step', summary: titleOf(prepared.bound), note },
    { isPreparation },
  );
  const headers = track.columns.flatMap(({ id, header }) => (id < 0 ? header : []));
  const bound = { ...prepared.bound, madeIds: await addColumns(tx, table.id, headers) };
  const idOf = (id: number) => (id < 0 ? bound.madeIds[-id - 1] : id);
  const stepId = await addRecipeStep(tx, changeset, bound);
  const loadedAt = isCosmetic(bound.step) ? before.loadedAt : undefined;
  await storeTrack(tx, changeset, before, track, { idOf, stepId, loadedAt });
  if (isCosmetic(bound.step)) return changeset;

  const after = (await readHead(tx, table.id)) as TableHead;
  const due = prepared.due.map(({ mark, ...cell }) => ({
    ...cell,
    columnId: idOf(cell.columnId),
    mark: { ...mark, stepIds: mark.stepIds.map((id) => (id === NEW_STEP ? stepId : id)) },
  }));
  await recordMarks(writer, changeset, { before, after, due, baseOf: (id) => track.baseOf(id) });
  await handDown(writer, changeset, after, bound, due);
  const converted = convertedBy(bound);
  if (converted) {
    const { mode } = before.columns.find(({ id }) => id === converted.columnId)?.settings ?? {};
    await tx.columnSetting.create({ data: { ...converted, mode, version: changeset.version } });
  }
  if (due.some(({ mark }) => mark.kind === 'flagged' && mark.personId !== null))
    await startStandingJob(
      tx,
      writer.datasetId,
      await tx.user.findUniqueOrThrow({ where: { id: changeset.authorId } }),
    );
  await startAfresh(writer, changeset);
  return changeset;
}

/**
 * A step among other writes. `table` is as the writer's person sees it now, so if the writer has appended anything, its
 * cache must be its own.
 */
export const makeStep = async (
  writer: LedgerWriter,
  table: TableHead,
  bound: NewStep,
  options: Parameters<typeof recordStep>[2],
): Promise<Changeset> =>
  recordStep(writer, await prepareStep({ db: writer.tx, cache: writer.cache }, table, bound), options);

const schema = stepRequestSchema.extend({
  /** As the preview gave it. */
  digest: z.string().optional(),
  idempotencyKey: field.idempotencyKey,
  note: field.note,
});

type Question = Pick<z.output<typeof schema>, 'idempotencyKey' | 'note'> & {
  table: TableHead;
  bound: NewStep;
};

/** The key makes a second attempt harmless. */
export const stepping = heavyWrite(
  'apply-step',
  async (context, { table, bound, idempotencyKey, note }: Question) => {
    const { role, viewer } = await authorise(context, table.id, 'reshape');
    const prepared = await prepareStep(context, { ...table, seenBy: viewer }, bound);
    const request = { tableId: table.id, basedOn: table.version, role, idempotencyKey };
    return writeLedger(
      context,
      request,
      async (writer) => void (await recordStep(writer, prepared, { note })),
    );
  },
);

/** Reshapes the table, as one changeset, and adds the step to its recipe. */
export const applyStep = defineUseCase(schema, async (context, input) => {
  const { actor, db } = context;
  await authorise(context, input.tableId, 'reshape');
  const earlier = await findAnswer(db, actor.id, input);
  if (earlier) return earlier;
  const { table, bound, digest } = await readStepRequest(context, input);
  if (input.digest !== undefined && input.digest !== digest)
    throw new Refusal('conflict', 'The view has changed since this was previewed.');
  await checkStep(db, table, bound);
  const { step } = bound;
  // A pattern can be slow on few values.
  const hasPattern = step.kind === 'formula' || (step.kind === 'split' && step.by.kind === 'pattern');
  const { idempotencyKey, note } = input;
  const isHeavy = hasPattern || (areLarge([table]) && !isCosmetic(step));
  return offload(context, stepping, isHeavy, { actor, table, bound, idempotencyKey, note });
});
