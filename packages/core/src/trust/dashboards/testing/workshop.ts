import type { Factor } from '@emend/table';
import { useCases } from '../../../index';
import type { SignedInContext } from '../../../platform/use-case';
import { DETECTOR, importForTeam, named, settle, startTestJob, type TestTable } from '../../../testing';

export const ROW_COUNT = 40;

export const rule = (name: string): Factor => ({ role: 'rule', key: name, name });
export const upTo = (count: number, first = 0) => Array.from({ length: count }, (_, at) => first + at);

/** Two columns in which every cell says "old", a manager, two validators and a curator. */
export async function setUpWorkshop(admin: SignedInContext) {
  const table = await importForTeam(admin, [['town', 'pay'], ...upTo(ROW_COUNT).map(() => ['old', 'old'])]);
  const [meg, val, vic, cora] = await Promise.all([
    table.join('Meg', 'manager'),
    table.join('Val', 'validator'),
    table.join('Vic', 'validator'),
    table.join('Cora', 'curator'),
  ]);
  /** Calls a use-case as the manager. */
  const ask = (name: keyof typeof useCases, input: object = {}) =>
    useCases[name](meg.person, { datasetId: table.datasetId, ...input } as never);
  return { table, meg, val, vic, cora, ask };
}

/** A job in which Raha flags these rows of a column, by these rules, and Baran makes them say "new". */
export async function repairByJob(
  table: TestTable,
  column: number,
  rows: number[],
  factors = [DETECTOR as Factor],
) {
  const jobId = await startTestJob(table, { detectors: named('raha'), repairers: named('baran') });
  const inColumn = (more: object) =>
    table.columnIds.map((_, at) => (at === column ? rows.map((row) => ({ row, ...more })) : []));
  await settle(table, { raha: inColumn({ factors }), baran: inColumn({ after: 'new', factors: [] }) });
  return jobId;
}

export async function judgeAll(
  validator: TestTable,
  column: number,
  rows: number[],
  answer: Parameters<TestTable['judge']>[2],
) {
  for (const row of rows) await validator.judge(row, column, answer);
}
