import type { RuleInput } from '@emend/rules';
import { tableFromRows } from '@emend/table';
import { publishImport, readImportInput } from '../tables/uploads/publish-import';
import * as useCases from '../use-cases';
import { claim, upload } from './services';
import { openTable, type TestTable } from './test-table';

/** A reconstruction of the Branches table of the paper's scenarios: tb1 to tb7. */
export const BRANCHES = [
  ['Zip', 'City'],
  ['47901', 'Lafayette'],
  ['47906', 'West Lafayette'],
  ['47906', 'W Lafayette'],
  ['47904', 'Lafayette'],
  ['47904', 'Lafayete'],
  ['47906', 'West Lafayette'],
  ['47904', 'Lafayette'],
];

/** Between columns by position. */
export const dependency = ({ columnIds }: TestTable, left: number, right: number): RuleInput => ({
  kind: 'dependency',
  left: [columnIds[left]],
  right: columnIds[right],
});

/** The first column of one table is a key of the other, and their second columns agree. */
export const lookup = ({ columnIds: own }: TestTable, { columnIds: other }: TestTable): RuleInput => ({
  kind: 'lookup',
  keys: [{ column: own[0], reference: other[0] }],
  agree: [{ column: own[1], reference: other[1] }],
});

/** By the person whose hands the table is in. Returns its id. */
export async function writeRule({ person, tableId }: TestTable, definition: RuleInput, name?: string) {
  return (await useCases.saveRule(person, { tableId, definition, name })).ruleId;
}

/** Imports rows as a reference table of this table's dataset. */
export async function addReference(
  { person, datasetId }: TestTable,
  name: string,
  [header, ...rows]: string[][],
) {
  const uploadId = await upload(person, 'not read', `${name}.csv`);
  const { runId } = await useCases.startImport(person, {
    uploadId,
    datasetId,
    name,
    settings: {},
    isReference: true,
  });
  const run = await claim(person, runId);
  const read = { table: tableFromRows(header, rows), settings: {}, notes: [], setAside: [] };
  await publishImport(person, run, await readImportInput(person, run), read);
  return openTable(person, (await useCases.getRun(person, { runId })).tableId as string);
}
