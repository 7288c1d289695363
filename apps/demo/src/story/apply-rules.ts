import { useCases } from '@emend/core';
import { group, judgeAll, program, startJob } from '../acts';
import type { Stage } from '../stage';

/** Two rules clean the orders. One is false, as a category has many products, and nobody has noticed. */
export async function applyRules(stage: Stage): Promise<void> {
  const { elif, vera, tom, orders } = stage;
  const dependencies = [
    ['City', 'Country'],
    ['Category', 'Product'],
  ];
  for (const [left, right] of dependencies) {
    await useCases.saveRule(elif, {
      tableId: orders.id,
      definition: {
        kind: 'dependency',
        left: [orders.columnId(left)],
        right: orders.columnId(right),
        missingValues: ['N/A'],
      },
    });
  }
  const early = { column: orders.columnId('Date'), operator: 'atMost', value: '2025-01-20' } as const;
  const selections = [orders.select(['Country']), { ...orders.select(['Product']), filter: [early] }];
  const validators = [await group(stage, 'Quality team')];
  await startJob(stage, 'Apply the rules', {
    cells: selections,
    detectors: [program('rules')],
    repairers: [program('dependencies')],
    validators,
    sampling: { strategy: 'broad', verdicts: 36 },
  });
  // Tom is in a hurry, and passes one repair in three whatever it says.
  await judgeAll(orders, [vera, tom], (person, turn) => person === tom && turn % 3 === 0);

  await startJob(stage, 'Second opinions', {
    cells: selections,
    validators,
    sampling: { strategy: 'second', verdicts: 24 },
  });
  await judgeAll(orders, [vera, tom]);
}
