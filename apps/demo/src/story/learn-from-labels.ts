import { ANYONE, label, program, startJob } from '../acts';
import type { Stage } from '../stage';

/** Raha and Baran, still waiting for labelled rows.  */
export async function learnFromLabels(stage: Stage): Promise<void> {
  const { pia, customers } = stage;
  await startJob(stage, 'Standardise payment terms', {
    cells: [customers.select(['Payment terms'])],
    detectors: [program('raha')],
    repairers: [program('baran')],
    validators: [ANYONE],
    labelRows: 10,
  });
  for (const { row } of customers.errors('Payment terms').slice(-3)) await label(pia, customers, row);
}
