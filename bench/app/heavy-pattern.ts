import { randomUUID } from 'node:crypto';
import { labelFor, rowAt } from '@emend/table';
import { figure } from '@emend/text/words';
import { FROM_REVIEW } from '../../packages/core/src/cleaning/factors/programs';
import { type Client, writeOn } from './client';
import { thirdOf, timerFor, until } from './heavy-times';
import { generateOrders } from './orders';
import { heading, PAGE } from './timings';

const PATTERN_SHARE = 0.39;
const LABELLED_ROWS = 20;

type Person = Awaited<ReturnType<Client['invite']>>;

/** A table whose run has proposed one pattern for about two fifths of its rows. */
async function importWithPattern(client: Client, reader: Person, orders: ReturnType<typeof generateOrders>) {
  const tableId = await client.importFile('Pattern', orders.file);
  for (let row = 0; row < LABELLED_ROWS; row++) {
    const truth = rowAt(orders.clean, row);
    const cells = rowAt(orders.dirty, row).map((value, column) => labelFor(value, truth[column]));
    await client.call('labelRow', { ...writeOn(tableId, row + 1), row, cells });
  }
  const time = await timerFor(client, reader, tableId);
  const { runId, version, patterns } = await client.call('listPatterns', { tableId });
  const [pattern] = patterns.toSorted((a, b) => b.cellCount - a.cellCount);
  if (pattern.cellCount < orders.dirty.rowCount / 3)
    throw new Error(`The largest pattern has only ${pattern.cellCount} cells`);
  const { dataset } = await client.call('getTable', { tableId });
  const showAgain = (person: Client) =>
    time(
      'Show the table afterwards',
      () =>
        Promise.all([person.call('getTable', { tableId }), person.call('readRows', { tableId, ...PAGE })]),
      thirdOf(7),
    );
  return { ...pattern, tableId, datasetId: dataset.id, runId, version, time, showAgain };
}

async function timeReview(client: Client, table: Awaited<ReturnType<typeof importWithPattern>>) {
  const { tableId, runId, version, columnId, pattern, cellCount, time, showAgain } = table;
  const decision = { ...writeOn(tableId, version), runId, columnId, pattern, verdict: 'accept' as const };
  await time(`Accept ${figure(cellCount)} cells`, () => client.call('decideProposals', decision), thirdOf(9));
  await showAgain(client);
  await time('Undo that', () => client.call('undoChangeset', writeOn(tableId, version)));
}

async function timeTask(client: Client, table: Awaited<ReturnType<typeof importWithPattern>>) {
  const { tableId, datasetId, columnId, cellCount, time, showAgain } = table;
  const { client: validator, userId } = await client.invite('Validator');
  await client.call('setRoles', { datasetId, holder: { userId }, roles: { validator: true } });
  const review = [{ kind: 'program' as const, id: FROM_REVIEW.id }];
  const definition = {
    cells: [{ tableId, columnIds: [columnId], filter: [] }],
    detectors: review,
    repairers: review,
    validators: [{ kind: 'person' as const, id: userId }],
  };
  async function becomeTask() {
    await client.call('startJob', { datasetId, jobId: randomUUID(), name: 'Check', definition });
    return until(async () => {
      const { items } = await validator.call('listTasks', { limit: 100 });
      return items.find((task) => task.cellCount > cellCount / 2);
    });
  }
  const task = await time('Start a job, until the pattern is a task', becomeTask, thirdOf(17));
  const { version, sample } = await time('Open the task', () =>
    validator.call('getTask', { taskId: task.id }),
  );
  const verdict = {
    ...writeOn(tableId, version),
    taskId: task.id,
    inspected: sample.map(({ row }) => row),
    isOldWrong: true,
    isNewRight: true,
  };
  await time(
    `Validate ${figure(task.cellCount)} cells`,
    () => validator.call('judgePattern', verdict),
    thirdOf(6.5),
  );
  await showAgain(validator);
}

/** One large pattern, accepted in Review, and in a second table validated as a job's task. */
export async function timeHeavyPattern(client: Client, reader: Person, rows: number): Promise<void> {
  const orders = generateOrders(rows, PATTERN_SHARE);
  heading(`A large pattern in ${figure(rows)} rows`);
  for (const timeWork of [timeReview, timeTask]) {
    const table = await importWithPattern(client, reader, orders);
    await timeWork(client, table);
    await client.call('deleteDataset', { datasetId: table.datasetId });
  }
}
