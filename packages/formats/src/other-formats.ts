import { FileError } from './file-error';

const XLSX_FAMILY = new Set(['xlsx', 'xlsm', 'xltx', 'xltm']);
const OTHER_WORKBOOKS = new Set(['ods', 'ots', 'numbers']);
const ARCHIVES = new Set(['zip', 'gz', 'tar.gz', 'tar', 'bz2', 'xz', 'zst', '7z', 'rar']);

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells binary from text
const NOT_PLAIN_TEXT = /^(%PDF|%!PS|<\?xml|\{\\rtf)|[\x00-\x08\x0e-\x1b]/;
const UTF_16_MARK = '\xFF\xFE';
// It has no signature for file-type to know it by, and is what a failed download usually holds.
const WEB_PAGE = /^\s*<(!doctype html|html)\b/i;

/** An Office file with a password is a ZIP archive wrapped in the container of the older formats. */
const ENCRYPTED_OFFICE = Buffer.from('EncryptedPackage', 'utf16le');
const SAVE_AS = 'Save the sheet as XLSX or CSV.';

/** Refuses a file that is not text, and says what it is. `isText` is someone's word that it is a table. */
export async function refuseOtherFormats(sample: Uint8Array, isText = false): Promise<void> {
  const start = String.fromCharCode(...sample.subarray(0, 256));
  if (!isText && WEB_PAGE.test(start)) throw new FileError('This is a web page (HTML), not a table.');
  // Some signatures are two bytes: file-type takes the header "BMI" for a bitmap, and UTF-16 for MPEG audio.
  if (!NOT_PLAIN_TEXT.test(start) || start.startsWith(UTF_16_MARK)) return;
  const error = await otherFormat(sample);
  if (error) throw error;
}

/** The refusal of a file that its signature gives away. */
export async function otherFormat(bytes: Uint8Array): Promise<FileError | undefined> {
  const { fileTypeFromBuffer } = await import('file-type');
  const type = await fileTypeFromBuffer(bytes);
  if (!type) return undefined;
  const name = type.ext.toUpperCase();
  if (XLSX_FAMILY.has(type.ext)) return new FileError(`This is a workbook (${name}), not text.`, 'format');
  if (type.ext === 'parquet') return new FileError('This is a Parquet file, not text.', 'format');
  if (OTHER_WORKBOOKS.has(type.ext)) {
    return new FileError(`This is a kind of workbook (${name}) that Emend cannot read. ${SAVE_AS}`);
  }
  if (type.ext === 'cfb') {
    return new FileError(
      Buffer.from(bytes).includes(ENCRYPTED_OFFICE)
        ? 'This workbook is protected by a password. Save a copy without one.'
        : `This is an older Office file, such as XLS, or one with a password. ${SAVE_AS}`,
    );
  }
  if (ARCHIVES.has(type.ext))
    return new FileError(`This is an archive (${name}), not a table. Unpack it first.`);
  const kind = type.mime.startsWith('image/') ? 'an image' : 'another kind of file';
  return new FileError(`This is ${kind} (${name}), not a table.`);
}
