import type { LedgerWriter } from '../../ledger/changeset';
import { requestRun } from '../../platform/runs/request-run';
import { linksChangedAt } from './links';

/** Has the duplicate finder look again when the links have changed, unless only its own matches were accepted. */
export async function requestMatches({ tx, table, appended, committed, runs }: LedgerWriter): Promise<void> {
  const changeset = appended.findLast(({ kind }) => kind === 'link' || kind === 'undo');
  if (!changeset || (await linksChangedAt(tx, table)) <= committed) return;
  const { tableId, version, authorId } = changeset;
  if (await tx.pairAnswer.findFirst({ where: { tableId, version, confidence: { not: null } } })) return;
  runs.push(await requestRun(tx, authorId, tableId, 'dedupe'));
}
