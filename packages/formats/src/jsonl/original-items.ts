import { inPieces } from '../byte-source';
import { NOWHERE, type Original, originalRow } from '../original';
import { type JsonFormat, readItems } from './read-items';

/**
 * For each of a table's rows, the text of its object in the original, or nothing for a new row. The file is read as
 * far as needed, so only the objects that are passed on the way to another are held.
 */
export async function* originalItems(
  original: Original,
  rowCount: number,
): AsyncGenerator<string | undefined, void> {
  const { format, encoding = 'utf-8' } = original.reading.settings;
  const usesLeft = new Uint32Array(original.reading.table.rowCount);
  for (let row = 0; row < rowCount; row++)
    if (originalRow(original, row) !== NOWHERE) usesLeft[originalRow(original, row)]++;
  const held = new Map<number, string>();
  const pieces = inPieces(await original.open());
  try {
    const { value: sample = new Uint8Array() } = await pieces.next();
    const batches = readItems(format as JsonFormat, sample, pieces, encoding);
    let read = 0;
    for (let row = 0; row < rowCount; row++) {
      const place = originalRow(original, row);
      while (read <= place) {
        const { value: batch } = await batches.next();
        if (!batch) throw new Error(`${original.name} has fewer objects than when it was read`);
        for (const text of batch) if (text.trim() !== '' && usesLeft[read++] > 0) held.set(read - 1, text);
      }
      yield held.get(place);
      if (place !== NOWHERE && --usesLeft[place] === 0) held.delete(place);
    }
  } finally {
    await pieces.return();
  }
}
