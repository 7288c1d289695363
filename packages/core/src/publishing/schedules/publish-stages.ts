import { counted } from '@emend/text/words';
import { Refusal } from '../../platform/refusal';
import { ACTIVE } from '../../platform/runs/active';
import { freezeRelease } from '../releases/freeze-release';
import { continueWriteBack } from '../write-backs/continue-write-back';
import { listWriteBacks } from '../write-backs/list-write-backs';
import { countConflicts } from '../write-backs/record';
import { sendRelease } from '../write-backs/send-release';
import { shortOfBar } from './bar';
import type { Settings } from './settings';
import type { Change, Stage, Turn } from './ticks';

export const publishLoad: Stage = async (turn) => {
  const { context, table, settings, tick } = turn;
  const tableId = table.id;
  // A table's releases have different names, so a load can have only one.
  const name = `Scheduled load, version ${tick.version}`;
  const made = await context.db.release.findFirst({ where: { tableId, name } });
  if (made) return { state: 'sending', releaseId: made.id, note: null };
  if (!settings.publish) return { state: 'done', note: null };
  if (table.load.version !== tick.version)
    return { state: 'overtaken', note: 'Its load was replaced or undone before it met the bar.' };
  const note = await shortOfBar(turn, settings.publish);
  if (note) return note === tick.note ? undefined : { note };
  const { releaseId } = await freezeRelease(context, { tableId, at: table.version, name });
  return { state: 'sending', releaseId, note: null };
};

type Destination = NonNullable<NonNullable<Settings['publish']>['sendTo']>;

/** Nothing is overwritten, so each load's table or file has a name of its own. */
function numbered(to: Destination, version: number): Destination {
  if (to.kind === 'table') return { ...to, table: `${to.table}_v${version}` };
  return to.kind === 'file' ? { ...to, file: to.file.replace(/\.[^.]+$/, `_v${version}$&`) } : to;
}

/** An update follows its dry run unseen. It still leaves alone each cell that the source has changed. */
async function sendNext(
  { context, table: { id: tableId }, tick }: Turn,
  to: Destination,
): Promise<Change | undefined> {
  if (await context.db.run.count({ where: { tableId, kind: 'send', state: ACTIVE } })) return;
  // Its write-back takes the release's id, and so is made only once.
  const releaseId = tick.releaseId as string;
  const find = async (writeBackId: string) =>
    (await listWriteBacks(context, { tableId, writeBackId })).writeBacks.at(0);
  const first = await find(releaseId);
  const last = first?.sequelId ? await find(first.sequelId) : first;
  if (!last) {
    await sendRelease(context, {
      tableId,
      releaseId,
      writeBackId: releaseId,
      to: numbered(to, tick.version as number),
    });
    return;
  }
  if (last.isActive) return;
  if (!last.summary) return { state: 'failed', note: last.error ?? 'The sending was cancelled.' };
  if (last.action === 'check' && last.summary.counts.written) {
    await continueWriteBack(context, { tableId, writeBackId: last.id, step: 'apply' });
    return;
  }
  const [written, conflicts] = [last.summary.counts.written ?? 0, countConflicts(last.summary)];
  const note =
    'rowCount' in last.summary
      ? `Sent to ${last.connection}.`
      : `Wrote ${counted(written, 'cell')} back, with ${counted(conflicts, 'conflict')}.`;
  return { state: 'done', note };
}

export const sendOn: Stage = async (turn) => {
  const to = turn.settings.publish?.sendTo;
  if (!to) return { state: 'done' };
  // Here a conflict does not pass: the source has no key, say.
  return sendNext(turn, to).catch((error) => {
    throw error instanceof Refusal ? new Refusal('invalid', error.message) : error;
  });
};
