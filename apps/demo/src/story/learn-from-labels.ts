import { ANYONE, label, program, startJob } from '../acts';
import type { Stage } from '../stage';

/** Raha and Baran, who are still waiting for most of their labelled rows. */
export async function learnFromLabels(stage: Stage): Promise<void> {
  const { pia, customers } = stage;
  await startJob(stage, 'Find more errors in customers', {
    cells: [customers.select(['City', 'Country', 'Email', 'Payment terms'])],
    detectors: [program('raha')],
    repairers: [program('baran')],
    validators: [ANYONE],
    labelRows: 10,
  });
  for (const { row } of customers.errors('Email').slice(-3)) await label(pia, customers, row);
}
