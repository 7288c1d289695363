import type { Changeset, RunKind } from '../../generated/client';
import type { LedgerWriter } from '../../ledger/changeset';
import { requestLearning } from '../../platform/runs/request-run';

const TEACH_NOTHING: readonly Changeset['kind'][] = ['report', 'program', 'link'];

/** Work on single cells is too frequent, and says too little, to choose the next rows to label afresh. */
const isSmall = ({ decidedCounts }: LedgerWriter, { version, kind }: Changeset): boolean =>
  kind === 'verdict' || (kind === 'edit' && decidedCounts.get(version) === 1);

/** Asks the workers to learn from what the transaction wrote. */
export async function relearn(writer: LedgerWriter): Promise<void> {
  const lesson = writer.appended.findLast(({ kind }) => !TEACH_NOTHING.includes(kind));
  if (!lesson) return;
  const kinds: RunKind[] = isSmall(writer, lesson) ? ['clean'] : ['sample', 'clean'];
  writer.runs.push(...(await requestLearning(writer.tx, lesson.authorId, lesson.tableId, kinds)));
}
