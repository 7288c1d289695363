import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readSeenCells, refuseConflicts } from '../../ledger/cells';
import { writeLedger } from '../../ledger/changeset';
import { decide } from '../../ledger/decide';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { fixRequestSchema, planFix } from './plan-fix';

/** Makes the changes of the preview that gave `digest`, as one changeset, or none of them. */
export const applyFix = defineUseCase(
  fixRequestSchema.extend({ digest: z.string(), idempotencyKey: field.idempotencyKey, note: field.note }),
  async (context, input) => {
    const { table, role } = await authorise(context, input.tableId, 'repair');
    const { chosen, columns, rewriter, digest } = await planFix(context, table, input);
    const changes = chosen.flatMap(({ columnId, after, rows }) => {
      const pattern = rewriter.titleFor?.(after) ?? rewriter.title;
      return rows.map((row) => ({ columnId, row, after, pattern }));
    });
    const cells = await readSeenCells(context, table, input.basedOn, changes);
    const claims = cells.map((cell, at) => ({
      ...cell,
      rightValue: changes[at].after,
      pattern: changes[at].pattern,
    }));

    return writeLedger(context, { ...input, role }, async (writer) => {
      // A view by state or by rule can change with no new version.
      if (digest !== input.digest)
        throw new Refusal('conflict', 'The view has changed since this was previewed.');
      if (claims.length === 0) throw new Refusal('invalid', 'This fix changes no cell.');
      await refuseConflicts(writer, claims);
      const place = columns.length === 1 ? columns[0].title : counted(columns.length, 'column');
      const summary = `Fixed ${counted(claims.length, 'cell')} in ${place}: ${rewriter.title}`;
      await decide(writer, { kind: 'edit', summary, note: input.note }, { claims }, 'amongMany');
    });
  },
);
