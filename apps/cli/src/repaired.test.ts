import { buffer } from 'node:stream/consumers';
import { writeCsv } from '@emend/formats';
import { listFindings, tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { repairedBytes } from './repaired';

test('a table written in stretches has its repairs, and its rows set aside, where they belong', async () => {
  // With so many columns, a stretch has 32,768 rows.
  const header = Array.from({ length: 64 }, (_, column) => `C${column}`);
  const length = 33_000;
  const [first, other] = tableFromRows(
    ['A', 'B'],
    Array.from({ length }, (_, row) => [`${row}`, 'x']),
  ).columns;
  const tableWith = (column) => ({
    header,
    rowCount: length,
    columns: header.map((_, at) => (at ? other : column)),
  });
  const rows = [0, 5, 32_767, 32_768, length - 1];
  const proposals = rows.map((row) => ({
    row,
    after: `é, ${row}`,
    confidence: 1,
    reason: '',
    pattern: '',
    factors: [],
  }));
  const run = {
    findings: header.map((_, at) => listFindings({ proposals: at ? [] : proposals })),
    written: header.map((_, at) => Uint8Array.from(at ? [] : [1, 0, 1, 1, 1])),
  };
  const setAside = [0, 32_767, 32_768, length].map((beforeRow) => ({
    beforeRow,
    line: 0,
    fields: [...header, `${beforeRow}`],
  }));
  const reading = { table: tableWith(first), setAside, settings: { headerLine: 1 } };
  const written = await buffer(await repairedBytes({ reading }, run, { format: 'csv' }));
  const [repaired] = tableFromRows(
    ['A'],
    Array.from({ length }, (_, row) => [row !== 5 && rows.includes(row) ? `é, ${row}` : `${row}`]),
  ).columns;
  expect(written.toString() === [...writeCsv(tableWith(repaired), { setAside })].join('')).toBe(true);
});
