import { Readable } from 'node:stream';
import { type Context, exportAuditPack, exportTable, Refusal } from '@emend/core';
import { FileError, FORMATS, type Format, writeTable } from '@emend/formats';
import contentDisposition from 'content-disposition';

/** With room for the rest within the 255 bytes that file systems allow, unless most are not Latin. */
const MAX_NAME_PART = 100;

/** The library would take a slash for a folder, and drop what comes before it. */
const namePart = (text: string) => [...text.replace(/[/\\\p{Cc}]/gu, '-')].slice(0, MAX_NAME_PART).join('');

function attachment(
  bytes: AsyncIterable<Uint8Array>,
  { name, about }: { name: string; about: string },
  { extension, mediaType }: { extension: string; mediaType: string },
): Response {
  const fileName = `${namePart(name)} (${namePart(about)}).${extension}`;
  return new Response(Readable.toWeb(Readable.from(bytes, { objectMode: false })) as ReadableStream, {
    headers: {
      'Content-Type': mediaType,
      'Content-Disposition': contentDisposition(fileName),
      // For a page that fetches the file, and would otherwise have to parse the line above.
      'Emend-File-Name': encodeURIComponent(fileName),
    },
  });
}

export async function downloadAuditPack(context: Context, input: Parameters<typeof exportAuditPack>[1]) {
  const pack = await exportAuditPack(context, input);
  return attachment(pack.open(), pack, { extension: 'zip', mediaType: 'application/zip' });
}

/** Whatever can be refused is refused before the first byte. */
export async function downloadTable(
  context: Context,
  input: Parameters<typeof exportTable>[1],
  options: { format: Format; forSpreadsheets: boolean },
) {
  const { table, setAside, ...names } = await exportTable(context, input);
  try {
    return attachment(writeTable(table, { ...options, setAside }), names, FORMATS[options.format]);
  } catch (error) {
    throw error instanceof FileError ? new Refusal('invalid', error.message) : error;
  }
}
