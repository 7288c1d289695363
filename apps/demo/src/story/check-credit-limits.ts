import { group, startJob } from '../acts';
import type { Stage } from '../stage';

/** A hidden column, and a budget that is too small for all of it. */
export async function checkCreditLimits(stage: Stage): Promise<void> {
  await startJob(stage, 'Audit Italian credit limits', {
    cells: [stage.customers.select(['Credit limit'], { Country: 'Italy' })],
    validators: [await group(stage, 'Quality team')],
    budget: { minutes: 3 },
  });
}
