import { z } from 'zod';
import { changeAndReroute } from '../../platform/runs/request-routing';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseDataset } from '../authorise';
import { ALL_ROLES } from '../permissions';
import { checkHolder, holderSchema } from './holder';

/** Gives the roles marked true and takes those marked false. The rest stay, so two admins undo nothing of each other's. */
export const setRoles = defineUseCase(
  z.object({
    datasetId: field.id,
    holder: holderSchema,
    roles: z.partialRecord(z.enum(ALL_ROLES), z.boolean()),
  }),
  async (context, { datasetId, holder, roles }) => {
    await authoriseDataset(context, datasetId, 'manage');
    const given = ALL_ROLES.filter((role) => roles[role] === true).map((role) => ({ datasetId, role }));
    const taken = { datasetId, role: { in: ALL_ROLES.filter((role) => roles[role] === false) } };
    await changeAndReroute(context, { id: datasetId }, async (tx) => {
      await checkHolder(tx, holder);
      if ('userId' in holder) {
        await tx.membership.deleteMany({ where: { ...taken, ...holder } });
        await tx.membership.createMany({
          data: given.map((row) => ({ ...row, ...holder })),
          skipDuplicates: true,
        });
      } else {
        await tx.groupRole.deleteMany({ where: { ...taken, ...holder } });
        await tx.groupRole.createMany({
          data: given.map((row) => ({ ...row, ...holder })),
          skipDuplicates: true,
        });
      }
    });
  },
);
