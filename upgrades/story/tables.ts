import { Readable } from 'node:stream';
import { storeUpload, useCases } from '@emend/core';
import { openTable } from '@emend/core/testing';
import { LIMITS, writeTable } from '@emend/formats';
import { tableFromRows } from '@emend/table';
import { settle } from '../installation';

export const HEADER = ['parcel', 'depot', 'town', 'weight', 'fee', 'note'];
export const [PARCEL, DEPOT, TOWN, WEIGHT, FEE, NOTE] = HEADER.keys();

const TOWNS = ['Ashby', 'Brill', 'Corfe'];
/** Text that a careless migration would change. */
const NOTES = ['', 'a\0b\u0001c', 'Zoë’s 📦', 'two\nlines', ' tab\t\\N ', '=1+1'];

export const CLEAN = Array.from({ length: 30 }, (_, row) => [
  `P${100 + row}`,
  `D${row % 3}`,
  TOWNS[row % 3],
  `${10 + (row % 7)}`,
  `${2 + (row % 5)}.50`,
  NOTES[row] ?? '',
]);

export const DIRTY = CLEAN.map((cells, row) =>
  cells
    .with(TOWN, row % 7 === 1 ? `${cells[TOWN]}x` : cells[TOWN])
    .with(WEIGHT, row % 8 === 0 ? `${cells[WEIGHT]} kg` : cells[WEIGHT]),
);

export const csvOf = (rows: string[][]) =>
  Buffer.from(rows.map((cells) => `${cells.map((cell) => `"${cell}"`).join(';')}\r\n`).join(''));

export async function store(person, name: string, bytes) {
  const file = { name, bytes: Readable.from(bytes, { objectMode: false }), maxBytes: LIMITS.bytes };
  return (await storeUpload(person, file)).uploadId;
}

async function importFile(ada, fileName: string, bytes, table) {
  const uploadId = await store(ada, fileName, bytes);
  const { runId } = await useCases.startImport(ada, { uploadId, settings: {}, ...table });
  await settle(ada);
  return (await useCases.getRun(ada, { runId })).tableId;
}

/** Parcels has a row that is set aside. Depots is a reference table, from a spreadsheet. The third import fails. */
export async function importTables(ada) {
  const file = csvOf([HEADER, ...DIRTY, [...HEADER, 'one too many']]);
  const parcels = await openTable(ada, await importFile(ada, 'parcels.csv', file, { name: 'Parcels' }));
  const known = tableFromRows(
    ['depot', 'town'],
    TOWNS.map((town, at) => [`D${at}`, town]),
  );
  const reference = { name: 'Depots', datasetId: parcels.datasetId, isReference: true };
  const depotsId = await importFile(
    ada,
    'depots.xlsx',
    await writeTable(known, { format: 'xlsx' }),
    reference,
  );
  await importFile(ada, 'empty.csv', csvOf([HEADER]), { name: 'Empty' });
  return { parcels, depots: await openTable(ada, depotsId) };
}
