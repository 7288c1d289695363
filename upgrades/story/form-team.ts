import { useCases } from '@emend/core';
import { cellsOf } from '@emend/core/testing';
import { Browser } from '@/server/testing/browser';
import { DEPOT, FEE, TOWN } from './tables';

/** Someone in each role, with the parcels in their hands, and accounts in every state. */
export async function formTeam({ ada, admin, followLink }, parcels) {
  const { datasetId } = parcels;
  const invite = (name: string) =>
    admin.call('invitePerson', { name, email: `${name.toLowerCase()}@example.test` });
  async function join(name: string, role?: string) {
    const { userId, link } = await invite(name);
    await followLink(link);
    if (role) await useCases.setRoles(ada, { datasetId, holder: { userId }, roles: { [role]: true } });
    return parcels.as({ ...ada, actor: { id: userId, name, isAdmin: false } });
  }
  const team = {
    user: await join('Dan', 'dataUser'),
    curator: await join('Cleo', 'curator'),
    validator: await join('Vera'),
    expert: await join('Elif', 'expert'),
    manager: await join('Max', 'manager'),
  };
  const idOf = ({ person }) => ({ userId: person.actor.id });
  const group = await useCases.saveGroup(ada, { name: 'Quality', memberIds: [idOf(team.validator).userId] });
  await useCases.setRoles(ada, { datasetId, holder: group, roles: { validator: true } });
  await useCases.setRoles(ada, {
    datasetId,
    holder: idOf(parcels),
    roles: { curator: false, validator: false },
  });

  const atDepots = [{ column: parcels.columnIds[DEPOT], operator: 'isNot', value: 'D9' }];
  await useCases.declareKnowledge(ada, { holder: group, selection: cellsOf(parcels, undefined, atDepots) });
  await useCases.declareKnowledge(ada, { holder: idOf(team.expert), selection: cellsOf(parcels, [TOWN]) });
  await useCases.updatePerson(ada, { ...idOf(team.curator), hourlyCost: 36.5, capacity: 40 });
  await useCases.setAbsence(ada, { ...idOf(team.manager), awayUntil: '2999-01-01T00:00:00Z' });
  await useCases.setAccess(ada, { ...idOf(await join('Otto')), isActive: false });
  await parcels.setColumn(FEE, { isProtected: true, hiddenFrom: ['dataUser', 'validator'] });
  await new Browser().signIn('dan@example.test', 'not his password');
  return { ...team, invitation: (await invite('Nia')).link };
}
