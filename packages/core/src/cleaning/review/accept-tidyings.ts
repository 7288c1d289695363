import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { writeLedger } from '../../ledger/changeset';
import { decide } from '../../ledger/decide';
import { refuseTooManyRecords } from '../../ledger/record';
import { Refusal } from '../../platform/refusal';
import { areLarge, heavyWrite, offload } from '../../platform/runs/heavy-work';
import { atVersion } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import type { BoundStep } from '../../tables/steps/recipe-steps';
import { readColumnView } from '../findings/column-view';
import { generalise, keepSteps } from '../recipe/keep-patterns';
import { leftOut, tickedTidyings } from './left-out';
import { alreadyDecided, type Chosen, openRepairs } from './open-repairs';

const schema = z.object({ ...field.write, runId: field.id.nullable(), except: leftOut });

export const tidying = heavyWrite('accept-tidyings', async (context, input: z.output<typeof schema>) => {
  const { tableId, runId } = input;
  const { table, role } = await authorise(context, tableId, 'repair');
  const then = atVersion(table, input.basedOn);
  const ticked = [];
  for (const column of then.columns.filter(({ isProtected }) => !isProtected)) {
    const seen = await readColumnView(context, then, runId, column.id);
    const list = tickedTidyings(seen, column.id, input.except);
    if (list.length > 0) ticked.push({ column, seen, list });
  }
  const count = ticked.reduce((sum, { list }) => sum + list.length, 0);
  refuseTooManyRecords(count, 'Accept the largest patterns one at a time first.');
  const chosen = ticked.map(({ column, seen, list }): Chosen => ({ column, seen, proposals: [...list] }));

  const steps: BoundStep[] = [];
  for (const own of chosen) {
    const kept = [...own.seen.sureTidyings().rows];
    steps.push(...(await generalise(context, then, { ...own, kept })));
  }

  return writeLedger(context, { ...input, role }, async (writer) => {
    if (chosen.length === 0) throw new Refusal('conflict', 'There are no sure tidyings to accept.');
    const byColumn = [];
    for (const own of chosen) {
      // It may have been protected since it was read.
      const { isProtected } = await writer.tx.column.findUniqueOrThrow({ where: { id: own.column.id } });
      const repairs = isProtected ? [] : await openRepairs(writer, table, own);
      if (repairs.length > 0) byColumn.push({ title: own.column.title, repairs });
    }
    const repairs = byColumn.flatMap((own) => own.repairs);
    if (repairs.length === 0) throw alreadyDecided();
    const place = byColumn.length === 1 ? byColumn[0].title : counted(byColumn.length, 'column');
    const summary = `Accepted ${counted(repairs.length, 'sure tidying')} in ${place}`;
    const changeset = await decide(
      writer,
      { kind: 'review', runId, summary },
      { accepted: repairs },
      'amongMany',
    );
    await keepSteps(writer.tx, changeset, steps);
  });
});

/**
 * Accepts a run's sure tidyings outside protected columns, as one changeset. These are the ones that `listPatterns`
 * counted at `basedOn`, less any that have been decided since.
 */
export const acceptTidyings = defineUseCase(schema, async (context, input) => {
  const { table } = await authorise(context, input.tableId, 'repair');
  return offload(context, tidying, areLarge([table]), { ...input, actor: context.actor });
});
