import { FileError } from './file-error';

const WORKBOOKS = new Set(['xlsx', 'xlsm', 'xltx', 'ods', 'numbers']);
const ARCHIVES = new Set(['zip', 'gz', 'tar.gz', 'tar', 'bz2', 'xz', 'zst', '7z', 'rar']);

/** Refuses a file that is something else under a CSV's name, and says what. */
export async function refuseOtherFormats(sample: Uint8Array): Promise<void> {
  // Some signatures are just two letters: a header that starts with "BMI" is not a bitmap.
  const start = String.fromCharCode(...sample.subarray(0, 256));
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells binary from text
  if (!/^(%PDF|%!PS|<\?xml|\{\\rtf)|[\x00-\x08\x0e-\x1b]/.test(start)) return;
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
