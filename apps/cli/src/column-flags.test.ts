import { tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { readColumnFlags } from './column-flags';

const table = tableFromRows(['Due', 'a=b', 'Note', 'Note', ''], [['2024-05-06', '1', 'x', 'y', 'z']]);
const read = (flags) => readColumnFlags('t.csv', table, flags);

test('flags find a column by its name or its title', async () => {
  const flags = {
    type: ['due=Date', 'a=b=number'],
    style: ['Due=31/12/2025'],
    formatOnly: ['Due'],
    neverFill: ['Note (column 4)'],
    leaveAlone: ['Column 5'],
  };
  expect(await read(flags)).toEqual([
    { type: 'date', style: '31/12/2025', mode: 'format-only' },
    { type: 'number' },
    {},
    { mode: 'never-fill' },
    { mode: 'leave-alone' },
  ]);
});

test.each([
  [{ type: ['Due'] }, 'Write --type COLUMN=TYPE'],
  [{ type: ['Due=colour'] }, 'no type "colour". --type takes text, number'],
  [{ type: ['Paid=date'] }, 'no column "Paid" for --type'],
  [{ type: ['Due=date', 'due=time'] }, '--type gives "Due" a second type'],
  [{ formatOnly: ['Due'], leaveAlone: ['Due'] }, '--leave-alone gives "Due" a second mode'],
  [{ neverFill: ['Note'] }, 'needs one of "Note (column 3)", "Note (column 4)"'],
  [{ type: ['Due=date'], style: ['Due=x=y'] }, '--style for "Due": “x=y” is not a way to write'],
  [{ style: ['Column 5=x'] }, 'read as text, which has no style'],
])('%j is refused', async (flags, message) => {
  await expect(read(flags)).rejects.toMatchObject({
    kind: 'usage',
    message: expect.stringContaining(message),
  });
});
