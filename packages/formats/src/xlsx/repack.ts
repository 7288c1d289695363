import { buffer } from 'node:stream/consumers';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { FileError } from '../file-error';
import { LIMITS } from '../limits';
import { otherFormat } from '../other-formats';
import { unzipped, type ZipEntry, zipEntries } from '../zip';

const XML_PART = /\.(xml|rels)$/i;
/** Often large, and no cell's value is in them. */
const NEEDLESS_PART =
  /\/(pivotCache|pivotTables|drawings|charts|externalLinks|worksheets\/_rels)\/|calcChain/;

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
    const entries = await zipEntries(file);
    if (!entries) throw new FileError('The workbook has too many parts. Save the sheet as CSV.');
    await refuseOtherArchives(file, entries);
    const needed = entries.filter(({ filename }) => XML_PART.test(filename) && !NEEDLESS_PART.test(filename));
    if (needed.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > LIMITS.unpackedWorkbookBytes) {
      throw new FileError(
        `Unpacked, the workbook is over the limit of ${LIMITS.unpackedWorkbookBytes / 2 ** 20} MB. Save the sheet as CSV, which may be far larger.`,
      );
    }
    const zip = new ZipWriter(new Uint8ArrayWriter(), { level: 1, useWebWorkers: false });
    for (const entry of needed) {
      const bytes = await buffer(unzipped(entry));
      const part = Buffer.from(bytes.toString('latin1').replace(/\r\n?/g, '\n'), 'latin1');
      await zip.add(entry.filename, new Uint8ArrayReader(part));
    }
    // Hucre streams a compressed sheet in small pieces. A stored one it parses whole before any row can be refused.
    return await zip.close();
  } catch (error) {
    throw error instanceof FileError ? error : damaged();
  }
}

async function refuseOtherArchives(file: Buffer, entries: readonly ZipEntry[]): Promise<void> {
  const has = (name: RegExp) => entries.some(({ filename }) => name.test(filename));
  if (has(/^xl\/workbook\.bin$/)) {
    throw new FileError(
      'This is a kind of workbook (XLSB) that Emend cannot read. Save the sheet as XLSX or CSV.',
    );
  }
  if (!has(/^xl\/[^/]+\.xml$/i)) throw (await otherFormat(file)) ?? damaged();
}
