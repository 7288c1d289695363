import { FileError } from './file-error';

const WORKBOOKS = new Set(['xlsx', 'xlsm', 'xltx', 'xltm', 'ods', 'ots']);
const ARCHIVES = new Set(['zip', 'gz', 'tar.gz', 'tar', 'bz2', 'xz', 'zst', '7z', 'rar']);

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells binary from text
const NOT_PLAIN_TEXT = /^(%PDF|%!PS|<\?xml|\{\\rtf)|[\x00-\x08\x0e-\x1b]/;
const UTF_16_MARK = '\xFF\xFE';
/**
 * What a failed download usually holds, and what many a button named "Export to Excel" makes. They are
 * looked for once any byte order mark and the NULs of UTF-16 are dropped.
 */
const MARKUP: [RegExp, string][] = [
  [/^(<\?xml.*)?<(ss:)?Workbook\s/s, 'an XML spreadsheet (SpreadsheetML)'],
  [
    /^(<(\?xml|!--)[^>]*>\s*)*<(!doctype html|html|head|meta|title|style|body|div|table)[\s>]/i,
    'a web page (HTML)',
  ],
  [/^MIME-Version:.*multipart\/related/is, 'a web page (MHTML)'],
];
const BEFORE_MARKUP = /^(\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF)?\s*/;

/** An Office file with a password is a ZIP archive wrapped in the container of the older formats. */
const ENCRYPTED_OFFICE = Buffer.from('EncryptedPackage', 'utf16le');
const SAVE_AS = 'Save the sheet as XLSX or CSV.';

/** Refuses a file that is not text, and says what it is. `isText` is someone's word that it is a table. */
export async function refuseOtherFormats(sample: Uint8Array, isText = false): Promise<void> {
  const start = String.fromCharCode(...sample.subarray(0, 256));
  const text = String.fromCharCode(...sample.subarray(0, 2048))
    .replaceAll('\0', '')
    .replace(BEFORE_MARKUP, '');
  const [, markup] = MARKUP.find(([pattern]) => pattern.test(text)) ?? [];
  if (markup && !isText) {
    throw new FileError(
      `This is ${markup}, whatever its name. If it holds a table, open it in a spreadsheet and save it as XLSX or CSV.`,
    );
  }
  // Some signatures are two bytes: file-type takes the header "BMI" for a bitmap, and UTF-16 for MPEG audio.
  if (!NOT_PLAIN_TEXT.test(start) || start.startsWith(UTF_16_MARK)) return;
  const error = await otherFormat(sample);
  if (error) throw error;
}

export const lockedWorkbook = (): FileError =>
  new FileError('This workbook is protected by a password. Save a copy without one.');

/** The refusal of a file that its signature gives away. */
export async function otherFormat(bytes: Uint8Array): Promise<FileError | undefined> {
  const { fileTypeFromBuffer } = await import('file-type');
  const type = await fileTypeFromBuffer(bytes);
  if (!type) return undefined;
  const name = type.ext.toUpperCase();
  if (WORKBOOKS.has(type.ext)) return new FileError(`This is a workbook (${name}), not text.`, 'format');
  if (type.ext === 'parquet') return new FileError('This is a Parquet file, not text.', 'format');
  if (type.ext === 'numbers') {
    return new FileError(`This is a kind of workbook (${name}) that Emend cannot read. ${SAVE_AS}`);
  }
  if (type.ext === 'cfb') {
    return Buffer.from(bytes).includes(ENCRYPTED_OFFICE)
      ? lockedWorkbook()
      : new FileError('This is an older Office file, such as DOC, and cannot be read as a table.');
  }
  if (ARCHIVES.has(type.ext))
    return new FileError(`This is an archive (${name}), not a table. Unpack it first.`);
  const kind = type.mime.startsWith('image/') ? 'an image' : 'another kind of file';
  return new FileError(`This is ${kind} (${name}), not a table.`);
}
