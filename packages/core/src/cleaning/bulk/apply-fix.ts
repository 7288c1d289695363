import { counted } from '@emend/text/words';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readSeenCells, refuseConflicts } from '../../ledger/cells';
import { writeLedger } from '../../ledger/changeset';
import { decide } from '../../ledger/decide';
import { Refusal } from '../../platform/refusal';
import { heavyWork, offload } from '../../platform/runs/heavy-work';
import { atVersion } from '../../platform/table/head';
import { type Actor, defineUseCase, field } from '../../platform/use-case';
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
export const applying = heavyWork(
  'apply-fix',
  async (services, { actor, scope, ...input }: z.output<typeof schema> & { actor: Actor; scope: Scope }) => {
    const context = { ...services, actor };
    // Again, as they may have lost their role while this waited for a worker.
    const { table, role } = await authorise(context, input.tableId, 'repair');
    const plan = await planFix(services, scope, input);
    const { chosen, columns, rewriter, digest } = plan;
    const step = await stepOfFix(services, scope, input, plan);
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
