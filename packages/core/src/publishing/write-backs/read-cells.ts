import { Refusal } from '../../platform/refusal';
import type { SignedInContext } from '../../platform/use-case';
import { authoriseWriteBack } from './authorise-write-back';
import { unpackCells } from './record';

/** Until it has succeeded, its cells say only what it was about to commit. */
export async function readWriteBackCells(context: SignedInContext, tableId: string, writeBackId: string) {
  const { writeBack } = await authoriseWriteBack(context, tableId, writeBackId);
  if (!writeBack.summary || !writeBack.cells)
    throw new Refusal(
      'conflict',
      'Only a dry run, an update or a revert that has succeeded has cells to show.',
    );
  return { writeBack, ...(await unpackCells(writeBack.cells)) };
}
