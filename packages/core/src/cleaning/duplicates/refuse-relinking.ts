import type { Follower } from '../../ledger/changeset';
import { readChangeset } from '../../ledger/retract';
import { Refusal } from '../../platform/refusal';
import { loadLinks } from './links';

export const saidToDiffer = (row: number, otherRow: number) =>
  new Refusal(
    'conflict',
    `That would link rows ${row + 1} and ${otherRow + 1}, which were said to differ. Undo that answer first.`,
  );

/** A redo must not put in one group two rows that have been said to differ since. */
export const refuseRelinking: Follower = async (writer, { tableId: id, version, undoes }) => {
  const undo = undoes === null ? null : await readChangeset(writer, undoes);
  if (undo?.undone?.kind !== 'link') return;
  const before = await loadLinks(writer.tx, { id, version: version - 1 });
  const links = await loadLinks(writer.tx, { id, version });
  const broken = links.answers.find(
    ({ row, otherRow, answer }) =>
      answer === 'different' && links.areLinked(row, otherRow) && !before.areLinked(row, otherRow),
  );
  if (broken) throw saidToDiffer(broken.row, broken.otherRow);
};
