import type { Connector } from '@emend/connectors';
import type { Run } from '../../generated/client';
import { announce } from '../../platform/events/announce';
import { publishRun } from '../../platform/runs/lease';
import type { Services } from '../../platform/services/services';
import { asRequester, reach } from '../../tables/connections/reach';
import { openSettings } from '../../tables/connections/settings';
import { editionOf } from '../exports/edition';
import { authoriseWriteBack, findWritable } from './authorise-write-back';
import { type Action, countConflicts, type Summary } from './record';
import type { Sending } from './sending';
import { updateSource } from './update-source';
import { writeNewFile, writeNewTable } from './write-new';

const WRITERS: Record<Action, (sending: Sending, to: Connector, signal: AbortSignal) => Promise<Summary>> = {
  table: writeNewTable,
  file: writeNewFile,
  check: updateSource,
  update: updateSource,
  revert: updateSource,
};

/** The worker's half. An attempt may be repeated at any point. */
export async function runWriteBack(services: Services, run: Run, signal: AbortSignal): Promise<void> {
  const context = await asRequester(services, run);
  const { table: head, writeBack } = await authoriseWriteBack(
    context,
    run.tableId as string,
    run.writeBackId as string,
  );
  const { id, action, release } = writeBack;
  const connection = await findWritable(services, head, writeBack);
  const sending = { context, run, writeBack, table: editionOf(head, release).table };
  if (!writeBack.followsId) {
    // All that its sender sees, as even an error may quote any of it.
    const isSeen = (columnId: number) => !head.hiddenColumns.some((column) => column.id === columnId);
    const columnIds = head.everyColumn.map((column) => column.id).filter(isSeen);
    await services.db.writeBack.updateMany({ where: { id }, data: { columnIds } });
  }
  const write = (connector: Connector) => WRITERS[action as Action](sending, connector, signal);
  const summary = await reach(services, openSettings(services, connection), write, signal);
  await publishRun(services, run, async (tx) => {
    await tx.writeBack.update({ where: { id }, data: { summary }, select: { id: true } });
    if (action === 'check') return;
    const facts = {
      writeBackId: id,
      writtenCount:
        summary.rowCount === undefined
          ? (summary.counts?.written ?? 0)
          : summary.rowCount * sending.table.columns.length,
      conflictCount: countConflicts(summary),
      isRevert: action === 'revert',
    };
    await announce(tx, { kind: 'writeback.done', facts, tableId: head.id, ownerId: run.requesterId });
  });
}
