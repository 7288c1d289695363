import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { raw, read } from './testing/files';

test.each([
  ['(PDF)', raw('%PDF-1.7\n1 0 obj\n')],
  ['an image (JPG)', raw('\xFF\xD8\xFF\xE0\x00\x10JFIF\x00')],
  ['an image (PNG)', raw(`\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR${'\0'.repeat(21)}IDAT`)],
  ['an archive (GZ)', gzipSync(gzipSync('a,b\n1,2\n'))],
  ['damaged', raw('\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\x00\x00')],
  ['UTF-32', raw('\xFF\xFE\0\0a\0\0\0,\0\0\0b\0\0\0')],
  ['(HTML)', raw('\xEF\xBB\xBF<table><tr><td>1</td></tr></table>')],
  ['(HTML)', Buffer.from('\uFEFF<html xmlns:x="urn:x"><table></table>', 'utf16le')],
  ['(SpreadsheetML)', raw('\xEF\xBB\xBF<?xml version="1.0"?>\n<Workbook xmlns="urn:x"></Workbook>')],
  ['(HTML)', raw('<!DOCTYPE html>\n<html>\n<p>Please sign in, then try again</p>\n')],
  ['(JSON)', raw('{\n  "id": 1\n}\n')],
])('a file is refused for what it is: %s', async (name, file) => {
  await expect(read(file, { name: 'report.csv' })).rejects.toThrow(name);
});
