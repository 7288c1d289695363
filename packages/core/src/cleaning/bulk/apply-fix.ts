import { groupBy } from '@emend/table';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { refuseConflicts } from '../../ledger/cells';
import { writeLedger } from '../../ledger/changeset';
import { type CellClaim, decide } from '../../ledger/decide';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { Refusal } from '../../platform/refusal';
import { heavyWrite, offload } from '../../platform/runs/heavy-work';
import { atVersion, columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { keepSteps } from '../recipe/keep-patterns';
import { fixRequestSchema, isHeavy, planFix } from './plan-fix';
import { stepOfFix } from './step-of-fix';
import { readScope, type Scope } from './view-values';

const schema = fixRequestSchema.extend({
  digest: z.string().optional(),
  idempotencyKey: field.idempotencyKey,
  note: field.note,
});

/** Writing so many cells is most of the work. The key makes a second attempt harmless. */
export const applying = heavyWrite(
  'apply-fix',
  async (context, { scope, ...input }: z.output<typeof schema> & { scope: Scope }) => {
    const { table, role } = await authorise(context, input.tableId, 'repair');
    const plan = await planFix(context, scope, input);
    const { chosen, columns, rewriter, digest } = plan;
    const step = await stepOfFix(context, scope, input, plan);
    const claims: CellClaim[] = [];
    for (const [columnId, groups] of groupBy(chosen, (group) => group.columnId)) {
      const column = columnOf(table, columnId);
      const snapshot = await readColumn(context, atVersion(table, input.basedOn), columnId);
      for (const { after: rightValue, rows } of groups) {
        const pattern = rewriter.titleFor?.(rightValue) ?? rewriter.title;
        for (const row of rows) claims.push({ column, snapshot, row, rightValue, pattern });
      }
    }
    // In the order of the ledger's keys, which Postgres writes and reads back far sooner.
    claims.sort((a, b) => a.column.id - b.column.id || a.row - b.row);

    return writeLedger(context, { ...input, role }, async (writer) => {
      // A view by state or by rule can change with no new version.
      if (input.digest !== undefined && digest !== input.digest)
        throw new Refusal('conflict', 'The view has changed since this was previewed.');
      if (claims.length === 0) throw new Refusal('invalid', 'This fix changes no cell.');
      await refuseConflicts(writer, claims);
      const place = columns.length === 1 ? columns[0].title : counted(columns.length, 'column');
      const summary = `Fixed ${counted(claims.length, 'cell')} in ${place}: ${rewriter.title}`;
      const changeset = await decide(
        writer,
        { kind: 'edit', summary, note: input.note },
        { claims },
        'amongMany',
      );
      await keepSteps(writer.tx, changeset, [step]);
    });
  },
);

/** Makes a fix as one changeset. Given a preview's `digest`, it makes just that preview's changes, or none. */
export const applyFix = defineUseCase(schema, async (context, input) => {
  const { table } = await authorise(context, input.tableId, 'repair');
  const scope = await readScope(context, atVersion(table, input.basedOn), input.view);
  return offload(context, applying, isHeavy(scope, input.fix), { ...input, actor: context.actor, scope });
});
