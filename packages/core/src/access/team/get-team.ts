import { rowFilterSchema } from '@emend/table/row-filter';
import { z } from 'zod';
import type { Role } from '../../generated/client';
import type { Services } from '../../platform/services/services';
import { readHeads } from '../../platform/table/head';
import type { Viewer } from '../../platform/table/visibility';
import { defineUseCase, field } from '../../platform/use-case';
import { asSeenBy, authoriseDataset } from '../authorise';
import { absenceOf, byName } from '../people/person';
import { roleFor } from '../permissions';
import { describeSelection } from './selection';

async function describeKnowledge(services: Services, datasetId: string, viewer: Viewer) {
  const [tables, declared] = await Promise.all([
    readHeads(services, datasetId),
    services.db.knowledge.findMany({
      where: { table: { datasetId } },
      include: { user: true, group: true },
      orderBy: { id: 'asc' },
    }),
  ]);
  return tables
    .flatMap((table) =>
      declared
        .filter(({ tableId }) => tableId === table.id)
        .map(({ id, user, group, columnIds, filter }) => ({
          id,
          name: user?.name ?? group?.name ?? '',
          isGroup: group !== null,
          cells: describeSelection(
            { tableId: table.id, columnIds, filter: rowFilterSchema.parse(filter) },
            asSeenBy(table, viewer),
          ),
        })),
    )
    .sort(byName);
}

/**
 * Who holds which roles in a dataset, and what they are declared to know. Whoever manages it also gets the
 * people and groups that hold none, by name and address only, to choose from.
 */
export const getTeam = defineUseCase(z.object({ datasetId: field.id }), async (context, { datasetId }) => {
  const { db } = context;
  const { roles, viewer } = await authoriseDataset(context, datasetId, 'oversee');
  const [everyone, allGroups, knowledge] = await Promise.all([
    db.user.findMany({ include: { memberships: { where: { datasetId } } } }),
    db.group.findMany({ include: { members: true, roles: { where: { datasetId } } } }),
    describeKnowledge(context, datasetId, viewer),
  ]);
  const groups = allGroups.sort(byName).map(({ id, name, members, roles }) => ({
    id,
    name,
    memberIds: members.map(({ userId }) => userId),
    roles: roles.map(({ role }) => role),
  }));
  const people = everyone.sort(byName).map((person) => ({
    id: person.id,
    name: person.name,
    email: person.email,
    isActive: person.deactivatedAt === null,
    hourlyCost: person.hourlyCost,
    capacity: person.capacity,
    awayUntil: absenceOf(person),
    roles: person.memberships.map(({ role }) => role),
    groupRoles: groups
      .filter(({ memberIds }) => memberIds.includes(person.id))
      .flatMap(({ name, roles }) => roles.map((role) => ({ role, group: name }))),
  }));
  const isInTeam = ({ roles, groupRoles = [] }: { roles: Role[]; groupRoles?: unknown[] }) =>
    roles.length + groupRoles.length > 0;
  const others = {
    people: people
      .filter((person) => person.isActive && !isInTeam(person))
      .map(({ id, name, email }) => ({ id, name, email })),
    groups: groups.filter((group) => !isInTeam(group)).map(({ id, name }) => ({ id, name })),
  };
  return {
    people: people.filter(isInTeam),
    groups: groups.filter(isInTeam),
    knowledge,
    others: roleFor('manage', roles) ? others : { people: [], groups: [] },
  };
});
