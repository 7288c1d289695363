import { useCases } from '@emend/core';
import { ANYONE, group, label, program, startJob, takeTask, writeTo } from '../acts';
import type { Person } from '../people';
import { settle } from '../settle';
import type { Stage } from '../stage';

const { addComment, judgePattern, repairPattern } = useCases;

/** A program goes first and curators have the last word. They have taken two of its patterns so far. */
export async function cleanOrders(stage: Stage): Promise<void> {
  const { ada, cleo, omar, pia, vera, tom, orders } = stage;
  const examples = ['Date', 'Customer', 'City', 'Country', 'Product', 'Category', 'Quantity', 'Unit price'];
  const rows = [
    ...new Set(
      examples.flatMap((title) =>
        orders
          .errors(title)
          .slice(0, 2)
          .map(({ row }) => row),
      ),
    ),
  ];
  for (const [index, row] of rows.entries()) await label([cleo, omar, pia][index % 3], orders, row);

  const jobId = await startJob(stage, 'Clean this year’s orders', {
    cells: [orders.select()],
    detectors: [program('joint')],
    repairers: [program('joint'), ANYONE],
    validators: [await group(stage, 'Quality team')],
    budget: { money: 200 },
    labelRows: rows.length,
  });
  const take = (person: Person, kind: 'repair' | 'validate', title: string) =>
    takeTask(person, { kind, jobId, columnId: orders.columnId(title) });

  for (const [curator, title] of [
    [omar, 'Quantity'],
    [pia, 'Date'],
  ] as const) {
    const task = await take(curator, 'repair', title);
    if (task)
      await repairPattern(curator, { ...(await writeTo(curator, orders.id)), taskId: task.id, take: 'new' });
  }
  await settle(ada);

  for (const validator of [vera, tom]) {
    const task = await take(validator, 'validate', 'Quantity');
    if (!task) continue;
    await judgePattern(validator, {
      ...(await writeTo(validator, orders.id)),
      taskId: task.id,
      inspected: task.sample.map(({ row }) => row),
      isOldWrong: true,
      isNewRight: true,
    });
  }
  const doubted = await take(omar, 'repair', 'Category');
  if (doubted) {
    await addComment(omar, {
      tableId: orders.id,
      on: { taskId: doubted.id },
      text: 'I am checking this against the catalogue.',
    });
  }
}
