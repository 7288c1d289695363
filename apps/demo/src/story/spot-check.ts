import { group, judgeAll, startJob } from '../acts';
import type { Stage } from '../stage';

/** Validators alone, on a few cells. It is the job that has finished. */
export async function spotCheck(stage: Stage): Promise<void> {
  const { vera, tom, orders } = stage;
  await startJob(stage, 'Spot check of the first day', {
    cells: [orders.select(['Order', 'Date'], { Date: '2025-01-01' })],
    validators: [await group(stage, 'Quality team')],
  });
  await judgeAll(orders, [vera, tom]);
}
