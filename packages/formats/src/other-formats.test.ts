import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { raw, read } from './testing/files';

/** A ZIP archive's first entry, stored as it is. */
function zipEntry(name: string, content: string) {
  const header = Buffer.alloc(30);
  header.write('PK\x03\x04');
  header.writeUInt32LE(content.length, 18);
  header.writeUInt32LE(content.length, 22);
  header.writeUInt16LE(name.length, 26);
  return Buffer.concat([header, raw(name + content)]);
}

const SHEET_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml';
const workbook = zipEntry('[Content_Types].xml', `<Types><Override ContentType="${SHEET_TYPE}"/></Types>`);

test.each([
  ['(PDF)', raw('%PDF-1.7\n1 0 obj\n')],
  ['an image (JPG)', raw('\xFF\xD8\xFF\xE0\x00\x10JFIF\x00')],
  ['an archive (GZ)', gzipSync('a,b\n1,2\n')],
  ['a workbook (XLSX)', workbook],
  ['a workbook (XLSX)', Buffer.concat([workbook, zipEntry('sheet', 'x'.repeat(1_000_000))])],
  ['an archive (ZIP)', zipEntry('orders.csv', 'x'.repeat(1_000_000))],
  ['such as XLS', raw('\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\x00\x00')],
  ['UTF-32', raw('\xFF\xFE\0\0a\0\0\0,\0\0\0b\0\0\0')],
  ['(HTML)', raw('<!DOCTYPE html>\n<html>\n<p>Please sign in, then try again</p>\n')],
  ['(JSON)', raw('[\n  {"id": 1, "name": "Acme"}\n]\n')],
  ['(JSON)', raw('{"id":1,"name":"Acme"}\n{"id":2,"name":"Bolt"}\n')],
])('a file is refused for what it is: %s', async (name, file) => {
  await expect(read(file)).rejects.toThrow(name);
});
