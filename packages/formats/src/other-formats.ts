import { FileError } from './file-error';

const WORKBOOKS = new Set(['xlsx', 'xlsm', 'xltx', 'ods', 'numbers']);
const ARCHIVES = new Set(['zip', 'gz', 'tar.gz', 'tar', 'bz2', 'xz', 'zst', '7z', 'rar']);

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells binary from text
const NOT_PLAIN_TEXT = /^(%PDF|%!PS|<\?xml|\{\\rtf)|[\x00-\x08\x0e-\x1b]/;
const UTF_16_MARK = '\xFF\xFE';
// These have no signature for file-type to know them by, and are what a failed download usually holds.
const WEB_PAGE = /^\s*<(!doctype html|html)\b/i;
const JSON_RECORDS = /^\s*(\[\s*)?\{\s*"/;

/** Refuses a file that is something else under a CSV's name, and says what. */
export async function refuseOtherFormats(sample: Uint8Array): Promise<void> {
  const start = String.fromCharCode(...sample.subarray(0, 256));
  if (WEB_PAGE.test(start)) throw new FileError('This is a web page (HTML), not a CSV file.');
  if (JSON_RECORDS.test(start)) throw new FileError('This is structured data (JSON), not a CSV file.');
  // Some signatures are two bytes: file-type takes the header "BMI" for a bitmap, and UTF-16 for MPEG audio.
  if (!NOT_PLAIN_TEXT.test(start) || start.startsWith(UTF_16_MARK)) return;
  const { fileTypeFromBuffer } = await import('file-type');
  const type = await fileTypeFromBuffer(sample);
  if (!type) return;
  const name = type.ext.toUpperCase();
  if (WORKBOOKS.has(type.ext)) {
    throw new FileError(`This is a workbook (${name}), not a CSV file. Save the sheet as CSV.`);
  }
  if (type.ext === 'cfb') {
    throw new FileError('This is an older Office file, such as XLS, not a CSV file. Save the sheet as CSV.');
  }
  if (ARCHIVES.has(type.ext)) {
    throw new FileError(`This is an archive (${name}), not a CSV file. Unpack it first.`);
  }
  const kind = type.mime.startsWith('image/') ? 'an image' : 'another kind of file';
  throw new FileError(`This is ${kind} (${name}), not a CSV file.`);
}
