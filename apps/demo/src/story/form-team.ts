import { type Selection, useCases } from '@emend/core';
import type { Person } from '../people';
import type { Stage } from '../stage';

const { declareKnowledge, saveGroup, setColumn, setRoles } = useCases;

const holder = ({ actor }: Person) => ({ userId: actor.id });

/** Roles, a group, who knows what, and the columns that need care. No curator knows the payment terms. */
export async function formTeam(stage: Stage): Promise<void> {
  const { ada, dan, cleo, omar, pia, vera, tom, elif, max, datasetId, orders, customers } = stage;
  const quality = await saveGroup(ada, { name: 'Quality team', memberIds: [vera.actor.id, tom.actor.id] });
  await setRoles(ada, { datasetId, holder: quality, roles: { validator: true } });
  // Whoever makes a dataset holds every role in it, and would be given all the work that nobody else knows.
  await setRoles(ada, { datasetId, holder: holder(ada), roles: { curator: false, validator: false } });
  const members = { dataUser: [dan], curator: [cleo, omar, pia], expert: [elif], manager: [max] };
  for (const [role, people] of Object.entries(members)) {
    for (const person of people)
      await setRoles(ada, { datasetId, holder: holder(person), roles: { [role]: true } });
  }

  const knowledge: [Person, Selection][] = [
    [cleo, orders.select(['City', 'Country'])],
    [cleo, customers.select(['City', 'Country'])],
    [omar, orders.select(['Product', 'Category', 'Quantity', 'Unit price'])],
    [pia, orders.select(['Date', 'Customer'])],
    [pia, customers.select(['Customer', 'Email'])],
  ];
  for (const [person, selection] of knowledge)
    await declareKnowledge(ada, { holder: holder(person), selection });

  await setColumn(ada, {
    tableId: orders.id,
    columnId: orders.columnId('Unit price'),
    isProtected: true,
    hiddenFrom: [],
  });
  await setColumn(ada, {
    tableId: customers.id,
    columnId: customers.columnId('Credit limit'),
    isProtected: false,
    hiddenFrom: ['dataUser', 'curator'],
  });
}
