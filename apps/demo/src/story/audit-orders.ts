import { group, judgeAll, startJob } from '../acts';
import type { Stage } from '../stage';

/** Cells drawn at random, which tell how many errors are left. */
export async function auditOrders(stage: Stage): Promise<void> {
  const { vera, tom, orders } = stage;
  await startJob(stage, 'Audit of the orders', {
    cells: [orders.select()],
    validators: [await group(stage, 'Quality team')],
    sampling: { strategy: 'audit', verdicts: 60 },
  });
  await judgeAll(orders, [vera, tom]);
}
