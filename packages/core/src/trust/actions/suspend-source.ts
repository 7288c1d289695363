import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { releaseRows } from '../../access/release-rows';
import { rolesByDataset } from '../../access/roles';
import { authoriseSource } from '../../cleaning/factors/sources';
import { writeLedger } from '../../ledger/changeset';
import { PERSON_KEY } from '../../ledger/factor-sets';
import { Refusal } from '../../platform/refusal';
import { readRestricted } from '../../platform/table/visibility';
import { defineUseCase, field } from '../../platform/use-case';

/** From now on, what rests on a program or a rule is dropped, and a person can only read. What they did stays. */
export const suspendSource = defineUseCase(
  z.object({ factorId: field.index, isSuspended: z.boolean() }),
  async (context, { factorId, isSuspended }) => {
    const { datasetId, source, role, can } = await authoriseSource(context, factorId, 'suspend');
    const person =
      source.kind === 'person' &&
      (await context.db.user.findUnique({ where: { id: source.key.slice(PERSON_KEY.length) } }));
    if (person && isSuspended) {
      if (person.id === context.actor.id) throw new Refusal('invalid', 'You cannot suspend yourself.');
      const isAdmin = (await rolesByDataset(context.db, person, datasetId)).get(datasetId)?.includes('admin');
      if (isAdmin && !can.includes('manage'))
        throw new Refusal('forbidden', 'Only an admin can suspend an admin.');
    }
    const factorIds = source.factors.map(({ id }) => id);
    const tables = await context.db.table.findMany({
      where: { id: { in: source.factors.map(({ tableId }) => tableId) } },
    });
    const hasHidden = (await readRestricted(context.db, [datasetId])).length > 0;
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
          if (person && isSuspended) await releaseRows(writer.tx, person.id, datasetId);
          // Everyone can read the history, and a rule's name may quote a hidden column.
          const whom = source.kind === 'rule' && hasHidden ? 'a rule' : source.name;
          await writer.append({
            kind: 'settings',
            summary: `${isSuspended ? 'Suspended' : 'Reinstated'} ${whom}`,
          });
        },
      );
    }
  },
);
