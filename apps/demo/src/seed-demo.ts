import type { Services } from '@emend/core';
import { addPeople } from './people';
import { settle } from './settle';
import type { Stage } from './stage';
import { applyRules } from './story/apply-rules';
import { auditOrders } from './story/audit-orders';
import { checkCreditLimits } from './story/check-credit-limits';
import { cleanOrders } from './story/clean-orders';
import { formTeam } from './story/form-team';
import { learnFromLabels } from './story/learn-from-labels';
import { reportErrors } from './story/report-errors';
import { spotCheck } from './story/spot-check';
import { importTables } from './tables';

/** What the team has done before a visitor arrives, oldest first. */
const STORY = [
  formTeam,
  spotCheck,
  auditOrders,
  applyRules,
  reportErrors,
  cleanOrders,
  learnFromLabels,
  checkCreditLimits,
];

/** Fills an empty installation through the use-cases that the pages call. A worker must be running. */
export async function seedDemo(services: Services, password: string): Promise<Stage> {
  if ((await services.db.user.count()) > 0) throw new Error('The demo needs an empty database.');
  const people = await addPeople(services, password);
  const stage = { ...people, ...(await importTables(people.ada)) };
  for (const chapter of STORY) await chapter(stage);
  await settle(services);
  return stage;
}
