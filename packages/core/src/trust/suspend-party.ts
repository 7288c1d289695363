import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { writeLedger } from '../ledger/changeset';
import { defineUseCase, field } from '../platform/use-case';
import { authoriseParty } from './factors';

/** From now on, what rests on a program or a rule is dropped, and a person gets no tasks. What they did stays. */
export const suspendParty = defineUseCase(
  z.object({ factorId: field.index, isSuspended: z.boolean() }),
  async (context, { factorId, isSuspended }) => {
    const { party, role } = await authoriseParty(context, factorId, 'manage');
    const factorIds = party.factors.map(({ id }) => id);
    const tables = await context.db.table.findMany({
      where: { id: { in: party.factors.map(({ tableId }) => tableId) } },
    });
    for (const { id: tableId, version } of tables) {
      await writeLedger(
        context,
        { tableId, role, basedOn: version, idempotencyKey: randomUUID() },
        async (writer) => {
          const { suspension } = writer.tx;
          if (isSuspended)
            await suspension.createMany({
              data: factorIds.map((id) => ({ factorId: id })),
              skipDuplicates: true,
            });
          else await suspension.deleteMany({ where: { factorId: { in: factorIds } } });
          await writer.append({
            kind: 'settings',
            summary: `${isSuspended ? 'Suspended' : 'Reinstated'} ${party.name}`,
          });
        },
      );
    }
  },
);
