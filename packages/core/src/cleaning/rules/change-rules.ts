import { requestLearning } from '../../platform/runs/request-run';
import type { Transaction } from '../../platform/services/database';
import { withTableLock } from '../../platform/table/lock-table';
import type { SignedInContext } from '../../platform/use-case';
import { ruleKey } from './rule-keys';
import { readRules } from './stored-rule';

const inForce = async (tx: Transaction, tableId: string) =>
  (await readRules(tx, { tableId, retiredAt: null })).map(ruleKey).join();

/** Work under the table's lock. Rules are evidence to its method, so if it changes them, the table is cleaned again. */
export async function changeRules<Result>(
  context: SignedInContext,
  tableId: string,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const { result, runs } = await withTableLock(context, tableId, async (tx) => {
    const before = await inForce(tx, tableId);
    const result = await work(tx);
    const isChanged = before !== (await inForce(tx, tableId));
    return { result, runs: isChanged ? await requestLearning(tx, context.actor.id, tableId, ['clean']) : [] };
  });
  for (const run of runs) context.queue.wake(run);
  return result;
}
