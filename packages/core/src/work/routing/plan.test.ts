import { describe, expect, test } from 'vitest';
import { ANYONE, defineJob, settle, setUpFile, startTestJob, tasksOf } from '../../testing';
import { getJob, planJob, repairPattern, updatePerson } from '../../use-cases';

import { BY_JOINT, FINDS_THREE, JOINT, smallTeam } from './testing/small-team';

const { ada } = await setUpFile();
const { setUp } = smallTeam(ada);

describe('the plan is what the job then does', () => {
  test.each([
    ['V alone, short of money', { validators: ANYONE, budget: { money: 25 } }],
    ['people in R and V', { repairers: ANYONE, validators: ANYONE }],
    ['programs and V', { ...BY_JOINT, validators: ANYONE }],
    ['cost first', { repairers: [...JOINT, ...ANYONE], validators: ANYONE, strategy: 'cost' }],
    ['quality first', { repairers: [...JOINT, ...ANYONE], validators: ANYONE, strategy: 'quality' }],
  ])('%s', async (_, definition) => {
    const { table, sam, val } = await setUp();
    await updatePerson(ada, { userId: val.person.actor.id, hourlyCost: 60 * 60 });
    const found = FINDS_THREE.joint[0].slice(0, 2);
    await table.propose([found]);
    const { plans } = await planJob(ada, { ...table, definition: defineJob(table, definition) });
    const jobId = await startTestJob(table, definition);
    await settle(table, { joint: [found] });
    for (const { id: taskId, rows } of await tasksOf(sam)) {
      if (rows.length === 1) await sam.set(rows[0], 0, 'new');
      else await repairPattern(sam.person, { ...(await table.write()), taskId, take: 'new' });
    }
    await settle(table);
    const figures = ({ people, uncovered }) => [uncovered, people.map(({ doneCount, ...share }) => share)];
    const { tasks } = await getJob(ada, { jobId });
    expect(tasks.cost).toBeGreaterThan(0);
    expect(figures(tasks)).toEqual(figures(plans[definition.strategy ?? 'quality']));
  });
});
