import { z } from 'zod';
import { readHeads, withRemoved } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseDataset } from '../authorise';
import { byName } from '../people/person';
import { ALL_ROLES } from '../permissions';
import { readGrants } from '../roles';

/**
 * Which columns of each table are protected, and from whom they are hidden. None is hidden from an admin. The people
 * to choose from include those outside the team, so that a column can be hidden from someone before they join.
 */
export const getColumnSettings = defineUseCase(
  z.object({ datasetId: field.id }),
  async (context, { datasetId }) => {
    await authoriseDataset(context, datasetId, 'manage');
    const [heads, users, grants] = await Promise.all([
      readHeads(context, datasetId),
      context.db.user.findMany(),
      readGrants(context.db, { datasetId }),
    ]);
    const everyone = users.sort(byName).map(({ id, name, email, isAdmin, deactivatedAt }) => {
      const roles = grants.flatMap(({ userId, role }) => (userId === id ? role : []));
      const isHideable = !isAdmin && !roles.includes('admin') && deactivatedAt === null;
      return { id, name, email, isHideable, isInTeam: roles.length > 0 };
    });
    const tables = heads.map(withRemoved).map(({ id, name, columns }) => ({
      id,
      name,
      columns: columns.map(({ id, title, isProtected, hiddenFrom }) => ({
        id,
        title,
        isProtected,
        hiddenFrom: ALL_ROLES.filter((role) => hiddenFrom.includes(role)),
        hiddenFromPeople: everyone.flatMap(({ id }) => (hiddenFrom.includes(`person:${id}`) ? id : [])),
      })),
    }));
    const named = new Set(tables.flatMap(({ columns }) => columns.flatMap((one) => one.hiddenFromPeople)));
    return { tables, people: everyone.filter(({ id, isHideable }) => isHideable || named.has(id)) };
  },
);
