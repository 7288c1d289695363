import type { Follower } from '../../ledger/changeset';
import { readChangeset } from '../../ledger/retract';
import { Refusal } from '../../platform/refusal';
import { loadLinks } from './links';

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
  if (!broken) return;
  throw new Refusal(
    'conflict',
    `That would link rows ${broken.row + 1} and ${broken.otherRow + 1}, which were said to differ. Undo that answer first.`,
  );
};
