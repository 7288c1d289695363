import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { readTable, writeCsv } from '@emend/formats';
import { rowAt, tableFromRows } from '@emend/table';
import { importForTeam, type TestTable } from '../../../testing';
import { freezeRelease, listReleases } from '../../../use-cases';
import { exportTable } from '../../exports/export-table';
import { exportAuditPack } from '../export-audit-pack';

export const csvOf = ([header, ...rows]: string[][]) => [...writeCsv(tableFromRows(header, rows))].join('');

/** As the worker would read it, so that the upload is the table's true original. */
async function read(text: string) {
  const settings = { separator: ',', encoding: 'utf-8', headerLine: 1 };
  return { ...(await readTable(Readable.from([Buffer.from(text)]), { settings })), text };
}

export const importText = async (admin, text: string) => importForTeam(admin, [[]], await read(text));

export const reloadText = async (table: TestTable, text: string, reload = {}) =>
  table.reload([[]], reload, await read(text));

/** The release as its page shows it. */
export async function freeze({ person, tableId }: TestTable, name = 'May', more = {}) {
  const { releaseId } = await freezeRelease(person, { tableId, name, ...more });
  const { releases } = await listReleases(person, { tableId });
  return { ...releases[0], ...releases[0].whole, releaseId };
}

export const packOf = async ({ person, tableId }: TestTable, { releaseId }) =>
  buffer((await exportAuditPack(person, { tableId, releaseId })).file);

export const exported = ({ person, tableId }: TestTable, input = {}) =>
  exportTable(person, { tableId, ...input });

export const exportedCsv = async (table: TestTable, input = {}) => text((await exported(table, input)).file);

/** With the header. */
export async function exportedRows(table: TestTable, input = {}): Promise<string[][]> {
  const { table: cells } = await read(await exportedCsv(table, input));
  return [[...cells.header], ...Array.from({ length: cells.rowCount }, (_, row) => rowAt(cells, row))];
}
