import { randomUUID } from 'node:crypto';
import {
  type CellLabel,
  type ColumnFindings,
  type Flag,
  listFindings,
  type Proposal,
  rowAt,
  tableFromRows,
} from '@emend/table';
import { authorise } from '../access/authorise';
import { publishFindings } from '../cleaning/findings/publish-findings';
import { publishTasks } from '../cleaning/labelling/tasks';
import { readLearningInput } from '../cleaning/runs/learning-input';
import type { Role, Run } from '../generated/client';
import { readHead } from '../platform/table/head';
import type { SignedInContext } from '../platform/use-case';
import { readWholeRows } from '../publishing/exports/whole-rows';
import type { ReloadRequest } from '../tables/reload/reload-request';
import { publishImport, type ReadFile, readImportInput } from '../tables/uploads/publish-import';
import * as useCases from '../use-cases';
import { publishReload } from '../work/reload/publish-reload';
import { addPerson, claim, upload } from './services';

export const DETECTOR = { role: 'detector', key: 'rare', name: 'Rare value' } as const;
export const REPAIRER = { role: 'repairer', key: 'nearest', name: 'Nearest value' } as const;
export const FINDING = {
  confidence: 0.75,
  reason: 'It is rare',
  pattern: 'Fix',
  factors: [DETECTOR, REPAIRER],
};

export type TestProposal = Partial<Proposal> & Pick<Proposal, 'row' | 'after'>;
type Input<Name extends keyof typeof useCases> = Partial<Parameters<(typeof useCases)[Name]>[1]>;

/** A verdict's two answers. The last two are for a value that nothing has repaired. */
export const ANSWERS = {
  accept: { isOldWrong: true, isNewRight: true },
  sendBack: { isOldWrong: true, note: 'Still wrong' },
  overturn: { isOldWrong: false },
  right: { isOldWrong: false },
  wrong: { isOldWrong: true },
};

/** Shorthand for work on one table. Writes are based on its newest version and have a new key, unless told. */
export class TestTable {
  constructor(
    readonly person: SignedInContext,
    readonly tableId: string,
    readonly datasetId: string,
    readonly columnIds: number[],
  ) {}

  /** The same table in someone else's hands. */
  as(person: SignedInContext): TestTable {
    return new TestTable(person, this.tableId, this.datasetId, this.columnIds);
  }

  async addMember(name: string, role: Role): Promise<SignedInContext> {
    const member = await addPerson(this.person, name);
    await member.db.membership.create({ data: { datasetId: this.datasetId, userId: member.actor.id, role } });
    return member;
  }

  async version(): Promise<number> {
    return (await this.person.db.table.findUniqueOrThrow({ where: { id: this.tableId } })).version;
  }

  async rows(): Promise<string[][]> {
    const { table: head } = await authorise(this.person, this.tableId, 'browse');
    const { table } = await readWholeRows(this.person, head);
    return Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row));
  }

  cell(row: number, column: number) {
    return useCases.getCell(this.person, { tableId: this.tableId, columnId: this.columnIds[column], row });
  }

  async set(row: number, column: number, value: string, more: Input<'setCell'> = {}) {
    const cell = { row, columnId: this.columnIds[column], value };
    return useCases.setCell(this.person, { ...(await this.write()), ...cell, ...more });
  }

  async label(row: number, cells: CellLabel[], more: Input<'labelRow'> = {}) {
    return useCases.labelRow(this.person, { ...(await this.write()), row, cells, ...more });
  }

  async decide(
    verdict: 'accept' | 'reject',
    runId: string,
    column: number,
    more: Input<'decideProposals'> = {},
  ) {
    const pattern = { runId, columnId: this.columnIds[column], pattern: FINDING.pattern };
    return useCases.decideProposals(this.person, { ...(await this.write()), ...pattern, verdict, ...more });
  }

  /** `columnIds` stay those that the table was opened with. */
  async step(step: Input<'applyStep'>['step'] & object, more: Input<'applyStep'> = {}) {
    return useCases.applyStep(this.person, { ...(await this.write()), step, ...more });
  }

  async undo(version?: number, more: Input<'undoChangeset'> = {}) {
    return useCases.undoChangeset(this.person, { ...(await this.write()), version, ...more });
  }

  async redo(version?: number) {
    return useCases.redoChangeset(this.person, { ...(await this.write()), version });
  }

  /** Loads these rows as the table's next file. By default its columns are the table's, and the first is the key. */
  async reload(
    [header, ...rows]: string[][],
    more: Partial<ReloadRequest> = {},
    { meanwhile, ...file }: Partial<ReadFile> & { text?: string; meanwhile?(): Promise<unknown> } = {},
  ) {
    const { person, tableId, columnIds } = this;
    const uploadId = await upload(person, file.text ?? rows.join('\n'), 'Next.csv');
    const reload = { mapping: columnIds, keyColumnIds: columnIds.slice(0, 1), ...more };
    const { runId } = await useCases.startReload(person, { tableId, uploadId, settings: {}, reload });
    const run = await claim(person, runId);
    await meanwhile?.();
    const input = await readImportInput(person, run);
    const read = { table: tableFromRows(header, rows), settings: {}, notes: [], setAside: [], ...file };
    await publishReload(person, run, input, input.reload as ReloadRequest, read).catch(async (error) => {
      await person.db.run.update({ where: { id: runId }, data: { state: 'failed' } });
      throw error;
    });
    return { ...(await useCases.getReload(person, { tableId, runId })), version: await this.version() };
  }

  async withdraw(row: number) {
    return useCases.withdrawLabel(this.person, { ...(await this.write()), row });
  }

  queuedRun(kind: Run['kind']): Promise<Run | null> {
    return this.person.db.run.findFirst({ where: { tableId: this.tableId, kind, state: 'queued' } });
  }

  async claimRun(kind: 'sample' | 'clean'): Promise<Run> {
    if (!(await this.queuedRun(kind))) await useCases.startRun(this.person, { tableId: this.tableId });
    return claim(this.person, ((await this.queuedRun(kind)) as Run).id);
  }

  /** Publishes each column's proposals, and their flags, as a cleaning run's. Returns the run's id. */
  async propose(
    columns: TestProposal[][],
    claimed?: Run,
    more: (Omit<ColumnFindings, 'flags' | 'proposals'> & { flags?: Flag[] })[] = [],
  ): Promise<string> {
    const run = claimed ?? (await this.claimRun('clean'));
    const findings = this.columnIds.map((_, column) => {
      const proposals = (columns[column] ?? []).map((proposal) => ({ ...FINDING, ...proposal }));
      return { ...more[column], ...listFindings({ flags: more[column]?.flags ?? proposals, proposals }) };
    });
    await publishFindings(this.person, run, await readLearningInput(this.person, run), findings);
    return run.id;
  }

  /** Publishes these as the rows that a sampling run chose. */
  async offer(rows: number[], claimed?: Run): Promise<void> {
    await publishTasks(this.person, claimed ?? (await this.claimRun('sample')), this.tableId, rows);
  }

  /** A new member with these roles, and the table in their hands. */
  async join(name: string, ...roles: Role[]): Promise<TestTable> {
    const member = await addPerson(this.person, name);
    await member.db.membership.createMany({
      data: roles.map((role) => ({ datasetId: this.datasetId, userId: member.actor.id, role })),
    });
    return this.as(member);
  }

  async report(row: number, column: number, more: Input<'reportCell'> = {}) {
    const cell = { row, columnId: this.columnIds[column] };
    return useCases.reportCell(this.person, { ...(await this.write()), ...cell, ...more });
  }

  async judge(row: number, column: number, answer: keyof typeof ANSWERS, more: Input<'judgeCells'> = {}) {
    const cell = { row, columnIds: [this.columnIds[column]] };
    return useCases.judgeCells(this.person, {
      ...(await this.write()),
      ...cell,
      ...ANSWERS[answer],
      ...more,
    });
  }

  setColumn(column: number, settings: Input<'setColumn'>) {
    const place = { tableId: this.tableId, columnId: this.columnIds[column] };
    return useCases.setColumn(this.person, { ...place, isProtected: false, hiddenFrom: [], ...settings });
  }

  async setFormat(column: number, settings: Input<'setColumnFormat'>) {
    const place = { ...(await this.write()), columnId: this.columnIds[column] };
    return useCases.setColumnFormat(this.person, { ...place, ...settings });
  }

  async write() {
    return { tableId: this.tableId, basedOn: await this.version(), idempotencyKey: randomUUID() };
  }
}

export async function openTable(person: SignedInContext, tableId: string): Promise<TestTable> {
  const head = await readHead(person.db, tableId);
  if (!head) throw new Error('There is no such table');
  const columnIds = head.columns.map(({ id }) => id);
  return new TestTable(person, tableId, head.datasetId, columnIds);
}

/** Imports rows as a worker does once it has read a file. */
export async function importRows(
  admin: SignedInContext,
  [header, ...rows]: string[][],
  {
    name = 'Table',
    text = 'not read',
    datasetId,
    ...file
  }: Partial<ReadFile> & { name?: string; text?: string; datasetId?: string } = {},
): Promise<TestTable> {
  const uploadId = await upload(admin, text, `${name}.csv`);
  const { runId } = await useCases.startImport(admin, {
    uploadId,
    datasetId,
    name,
    settings: file.settings ?? {},
  });
  const run = await claim(admin, runId);
  const read = { table: tableFromRows(header, rows), settings: {}, notes: [], setAside: [], ...file };
  await publishImport(admin, run, await readImportInput(admin, run), read);
  return openTable(admin, (await useCases.getRun(admin, { runId })).tableId as string);
}
