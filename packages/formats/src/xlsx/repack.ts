import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { zipSync } from 'fflate';
import yauzl from 'yauzl';
import { FileError } from '../file-error';
import { LIMITS } from '../limits';
import { otherFormat } from '../other-formats';

const XML_PART = /\.(xml|rels)$/i;
/** Often large, and no cell's value is in them. */
const NEEDLESS_PART =
  /\/(pivotCache|pivotTables|drawings|charts|externalLinks|worksheets\/_rels)\/|calcChain/;
const MAX_PARTS = 10_000;

export const damaged = (): FileError =>
  new FileError('This workbook is damaged or cut off. Save or download it again.');

/**
 * The workbook's cells in an archive that is safe to hand to hucre: of a known size, and with line endings
 * normalised as XML requires. Hucre leaves that out, and would add a CR to each line break typed in Excel.
 */
export async function repack(file: Buffer): Promise<Uint8Array> {
  if (file.toString('latin1', 0, 2) !== 'PK') {
    throw (await otherFormat(file)) ?? new FileError('This is not a workbook.', 'format');
  }
  try {
    const archive = await yauzl.fromBufferPromise(file);
    const entries = [];
    for await (const entry of archive.eachEntry()) if (entries.push(entry) > MAX_PARTS) break;
    await refuseOtherArchives(file, entries);
    const needed = entries.filter(({ fileName }) => XML_PART.test(fileName) && !NEEDLESS_PART.test(fileName));
    // Yauzl stops at the first byte past the size that an entry declares.
    if (needed.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > LIMITS.unpackedWorkbookBytes) {
      throw new FileError(
        `Unpacked, the workbook is over the limit of ${LIMITS.unpackedWorkbookBytes / 2 ** 20} MB. Save the sheet as CSV, which may be far larger.`,
      );
    }
    const parts: Record<string, Uint8Array> = {};
    for (const entry of needed) {
      const bytes = await buffer(await archive.openReadStreamPromise(entry));
      if (crc32(bytes) !== entry.crc32) throw damaged();
      parts[entry.fileName] = Buffer.from(bytes.toString('latin1').replace(/\r\n?/g, '\n'), 'latin1');
    }
    // Hucre streams a compressed sheet in small pieces. A stored one it parses whole before any row can be refused.
    return zipSync(parts, { level: 1 });
  } catch (error) {
    throw error instanceof FileError ? error : damaged();
  }
}

async function refuseOtherArchives(file: Buffer, entries: readonly yauzl.Entry[]): Promise<void> {
  const has = (name: RegExp) => entries.some(({ fileName }) => name.test(fileName));
  if (has(/^xl\/workbook\.bin$/)) {
    throw new FileError(
      'This is a kind of workbook (XLSB) that Emend cannot read. Save the sheet as XLSX or CSV.',
    );
  }
  if (!has(/^xl\/[^/]+\.xml$/i)) throw (await otherFormat(file)) ?? damaged();
  if (entries.length > MAX_PARTS)
    throw new FileError('The workbook has too many parts. Save the sheet as CSV.');
}
