import { Refusal } from '../../platform/refusal';
import type { SignedInContext } from '../../platform/use-case';
import { authoriseWriteBack } from './authorise-write-back';
import { unpackCells } from './record';

const BYTES_PER_CELL = 400;

/** Until it has succeeded, its cells say only what it was about to commit. */
export async function readWriteBackCells(context: SignedInContext, tableId: string, writeBackId: string) {
  const { writeBack } = await authoriseWriteBack(context, tableId, writeBackId);
  if (!writeBack.summary || !writeBack.cells)
    throw new Refusal(
      'conflict',
      'Only a dry run, an update or a revert that has succeeded has cells to show.',
    );
  const packed = writeBack.cells;
  const cells = await context.cache.load(`write-back-cells/${writeBackId}`, async () => {
    const value = await unpackCells(packed);
    const characters = value.changes.reduce(
      (sum, { was, now }) => sum + (was?.length ?? 0) + (now?.length ?? 0),
      0,
    );
    return { value, bytes: BYTES_PER_CELL * value.changes.length + 2 * characters };
  });
  return { writeBack, ...cells };
}
