import { writeFile } from 'node:fs/promises';
import { availableParallelism, loadavg } from 'node:os';
import { join } from 'node:path';
import { describeStep, stepSchema, writeRecipe } from '@emend/recipe';
import { generateFiles } from '../scale/generate';
import { costOf, medianCost } from '../scale/process-cost';

const [MOST_SECONDS, MOST_MEGABYTES] = [10, 1000];

/** Six of them work on a column that is nearly unique. */
const STEPS = [
  { kind: 'removeRows', where: [{ kind: 'value', column: 'Status', values: ['Cancelled'] }] },
  { kind: 'style', column: 'Customer', type: 'text', style: '' },
  { kind: 'split', column: 'Customer', by: { kind: 'separator', separator: ' ' }, into: ['First', 'Last'] },
  { kind: 'convert', column: 'Placed', type: 'timestamp', style: '31/12/2024 23:59:59' },
  { kind: 'formula', column: 'Order', formula: 'UPPER(TRIM([Order])) & "/" & LEFT([Region], 2)' },
  { kind: 'fix', columns: ['E-mail'], fix: { kind: 'replace', find: ' at ', replacement: '@' } },
  { kind: 'merge', columns: ['Street', 'City'], separator: ', ', into: 'Address' },
  { kind: 'map', column: 'Status', pairs: [['paid', 'Paid']] },
  { kind: 'fillDown', columns: ['Postcode'] },
  { kind: 'rename', column: 'Product', to: 'Item' },
].map((step) => stepSchema.parse(step));

/** Times `emend apply` of ten steps on generated orders. */
export async function benchSpeed(command: { folder: string; main: string }, rows: number, runs: number) {
  const { dirty } = await generateFiles({ rows });
  const [recipe, out] = ['recipe.json', 'out.csv'].map((name) => join(command.folder, name));
  await writeFile(recipe, writeRecipe({ steps: STEPS.map((step) => ({ title: describeStep(step), step })) }));
  console.log(`On ${availableParallelism()} cores, with a load of ${loadavg()[0].toFixed(1)} at the start`);
  const costs = [];
  for (let run = 0; run < runs; run++)
    costs.push(await costOf([command.main, 'apply', recipe, dirty, '--out', out]));
  const cost = medianCost(costs);
  console.table({ [`${rows} rows`]: cost });
  const holds = cost.seconds < MOST_SECONDS && cost['peak MB'] < MOST_MEGABYTES;
  console.log(`${holds ? 'Holds ' : 'MISSED'}  Under ${MOST_SECONDS} s and ${MOST_MEGABYTES} MB`);
}
