import { expertise } from '@emend/policy';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readRowsSeen, seenViewFields } from '../../cleaning/explore/rows-seen';
import type { Role } from '../../generated/client';
import { nameCell, readSeenCells, refuseConflicts, withStates } from '../../ledger/cells';
import { findAnswer, writeLedger } from '../../ledger/changeset';
import { decide, lookAt } from '../../ledger/decide';
import { personFactor } from '../../ledger/factor-sets';
import { Refusal } from '../../platform/refusal';
import { readHeads, type TableHead } from '../../platform/table/head';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { startStandingJob } from '../jobs/standing-job';
import { readLiveJobs } from '../routing/live-jobs';
import { isChosen, readRoster } from '../routing/roster';

const reportSchema = z.object({ ...field.write, columnId: field.index, note: field.note });

/** A person's flags. They go to each job that has all the cells and has the person among its detectors, or else to the standing job. */
async function report(
  context: SignedInContext,
  { table, role }: { table: TableHead; role: Role },
  input: z.output<typeof reportSchema> & { suggestion?: string },
  rows: readonly number[],
) {
  const { actor } = context;
  const { columnId, note, suggestion } = input;
  const { datasetId } = table;
  const seen = await readSeenCells(
    context,
    table,
    input.basedOn,
    rows.map((row) => ({ columnId, row })),
  );
  const [[reporter], jobs] = await Promise.all([
    readHeads(context, datasetId).then((tables) => readRoster(context, datasetId, tables, actor.id)),
    readLiveJobs(context, datasetId, false),
  ]);
  const takers = jobs.filter(
    ({ cells, detectors }) =>
      rows.every((row) => cells.get(columnId)?.[row]) && isChosen(reporter, detectors, 'detect'),
  );
  const confidenceIn = (row: number) =>
    expertise(
      reporter.records.detect.get(columnId) ?? { correct: 0, judged: 0 },
      reporter.knowledge.some(({ columns, rows }) => columns.includes(columnId) && (rows?.[row] ?? true)),
    );

  return writeLedger(context, { ...input, role }, async (writer) => {
    await refuseConflicts(writer, seen, ['rejected', 'flagged', 'proposed', 'reported']);
    const fresh = (await withStates(writer, seen)).filter(
      ({ state }) => !state.flags.some(({ personId }) => personId === actor.id),
    );
    if (fresh.length === 0) {
      throw new Refusal(
        'conflict',
        `You have already reported ${rows.length > 1 ? 'these cells' : 'this cell'}.`,
      );
    }
    // Started in any case, to take the report over should its job be cancelled.
    const standing = await startStandingJob(writer.tx, datasetId, actor);
    const what =
      fresh.length > 1 ? `${counted(fresh.length, 'cell')} of ${fresh[0].column.title}` : nameCell(fresh[0]);
    const jobRunIds = takers.length > 0 ? takers.map(({ id }) => id) : [standing];
    const common = { columnId, reason: note ?? '', suggestion, factors: [personFactor('detector', actor)] };
    const flags = fresh.map(({ row, state }) => ({
      ...common,
      row,
      value: state.value,
      confidence: confidenceIn(row),
    }));
    await decide(
      writer,
      { kind: 'report', summary: `Reported ${what}`, jobRunIds },
      { reports: flags },
      lookAt(rows),
    );
  });
}

export const reportCell = defineUseCase(
  reportSchema.extend({ row: field.index, suggestion: field.value.optional() }),
  async (context, input) =>
    report(context, await authorise(context, input.tableId, 'report'), input, [input.row]),
);

/** Reports a column's cells in all the rows of a view, less those that the person has reported already. */
export const reportView = defineUseCase(
  reportSchema.extend({
    ...seenViewFields,
    note: field.text.min(1, 'Say what is wrong with these cells.'),
  }),
  async (context, input) => {
    const authority = await authorise(context, input.tableId, 'report');
    // The first answer may have been lost, and its write has changed the view.
    const earlier = await findAnswer(context.db, context.actor.id, input);
    if (earlier) return earlier;
    return report(context, authority, input, await readRowsSeen(context, authority.table, input));
  },
);
