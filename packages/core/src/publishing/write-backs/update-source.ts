import type { Connector, Outcome } from '@emend/connectors';
import { tableNameSchema } from '@emend/connectors/schema';
import { addressOf } from '../../ledger/cells';
import { Refusal } from '../../platform/refusal';
import { held } from '../../platform/runs/lease';
import { planChanges } from './plan-changes';
import { readFrom } from './read-from';
import { type CellChange, type Cells, packCells, type Summary, unpackCells } from './record';
import type { Sending } from './sending';

/** A dry run's come from the release. An update has only those that its dry run would write, and a revert those that were. */
async function readChanges({ context, table, writeBack }: Sending): Promise<Cells<CellChange> & Summary> {
  if (!writeBack.followsId) {
    const from = await readFrom(context, table);
    if (from.obstacle !== undefined) throw new Refusal('conflict', from.obstacle);
    return planChanges(context, table, from);
  }
  const earlier = await context.db.writeBack.findUniqueOrThrow({ where: { id: writeBack.followsId } });
  const { changes, ...rest } = await unpackCells(earlier.cells as Uint8Array);
  const written = changes.filter(({ status }) => status === 'written');
  const swap = (change: CellChange) => ({ ...change, was: change.now, now: change.was });
  return { ...rest, changes: writeBack.action === 'revert' ? written.map(swap) : written };
}

/**
 * Two databases cannot commit together. So the outcomes are stored here while the source's transaction is still open,
 * and only by the attempt that holds the run. A later attempt that finds a cell already so thus knows whose doing that is.
 */
export async function updateSource(sending: Sending, connector: Connector): Promise<Summary> {
  const { context, run, writeBack } = sending;
  const { shape, key, changes, notes } = await readChanges(sending);
  const isDryRun = writeBack.action === 'check';
  const earlier = writeBack.cells && !isDryRun ? (await unpackCells(writeBack.cells)).changes : [];
  const ours = new Set(earlier.filter(({ status }) => status === 'written').map(addressOf));
  const counts: Summary['counts'] = {};

  const record = async (outcomes: readonly Outcome[]) => {
    const settled = changes.map((change, at) => {
      const isOurs = outcomes[at].status === 'already' && ours.has(addressOf(change));
      const outcome = isOurs ? { status: 'written' as const } : outcomes[at];
      counts[outcome.status] = (counts[outcome.status] ?? 0) + 1;
      return { ...change, ...outcome };
    });
    const cells = await packCells({ shape, key, changes: settled });
    const where = { id: writeBack.id, runs: { some: held(run) } };
    if ((await context.db.writeBack.updateMany({ where, data: { cells } })).count === 0)
      throw new Refusal('conflict', 'Another worker has taken this over.');
  };
  const target = tableNameSchema.parse(writeBack.target);
  await connector.update?.({ target, key, changes, isDryRun, beforeCommit: record });
  return { counts, notes };
}
