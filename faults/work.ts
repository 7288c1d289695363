import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { writeCsv } from '@emend/formats';
import { generateSample } from '@emend/sample';
import { type Random, TableBuilder, valueAt } from '@emend/table';
import type { Cell, Effect, Write } from './model';
import { type Input, type Person, Refused, type Team } from './person';
import { until } from './until';

const ROWS = 200;
/** By each later file, of which a round has at most three. */
const ROWS_ADDED = 10;
const PAUSE_MS = 150;
const SAMPLED = ['Order', 'Date', 'City', 'Country', 'Quantity', 'Unit price'];
export const HEADER = [...SAMPLED, 'Note', 'Tag', 'Batch'];
/** A job, edits, a recipe and a bulk fix each write in a column of their own, so that the client can tell what the rest must hold. */
export const [JOB_COLUMN, TAG, BATCH] = ['Country', 'Tag', 'Batch'].map((title) => HEADER.indexOf(title));
const NOTE = HEADER.indexOf('Note');

type WriteName =
  | 'setCell'
  | 'labelRow'
  | 'decideProposals'
  | 'judgeCells'
  | 'applyFix'
  | 'applyStep'
  | 'applyRecipe'
  | 'undoChangeset';

const isLabelled = (column: number) => column >= 0 && column <= NOTE && column !== JOB_COLUMN;

/** The fair reasons to refuse a write: a load or a step has overtaken it, or a label has met a step or a bulk fix. */
const isOvertaken = (name: WriteName, { message }: Refused) =>
  /Another file has been loaded|has been reloaded or reshaped/.test(message) ||
  (name === 'applyStep' && message.includes('has worked on these cells since you looked')) ||
  (name === 'labelRow' && message.includes('got to Batch in row'));

export function csvOf(header: string[], rows: readonly string[][]): string {
  const table = new TableBuilder(header);
  for (const row of rows) table.add(row);
  return [...writeCsv(table.build())].join('');
}

/** One round's work on a table of its own, and the record of what the server acknowledged. */
export class Work {
  tableId = '';
  datasetId = '';
  /** The file in force. */
  rows: string[][];
  readonly writes: Write[] = [];
  /** By upload, the text of each file that was imported. */
  readonly files = new Map<string, string>();
  /** Why the imports that had to be started again failed. */
  readonly failures: string[] = [];
  /** The loads and steps that were among its ordinary actions. */
  readonly reshapings: string[] = [];
  hasAccepted = false;
  /** Of the file's columns. */
  columnIds: number[] = [];
  private readonly dirty: string[][];
  private readonly clean: string[][];
  /** Each row is written once, so that no two writes conflict. */
  private readonly freeRows = new Set(Array(ROWS).keys());
  private readonly unjudged: Cell[] = [];

  constructor(
    readonly name: string,
    readonly team: Team,
    private readonly random: Random,
  ) {
    const sample = generateSample({ rows: ROWS + 3 * ROWS_ADDED, seed: Math.floor(random() * 2 ** 31) });
    [this.dirty, this.clean] = [sample.dirty, sample.clean].map(({ header, columns, rowCount }) =>
      Array.from({ length: rowCount }, (_, row) => [
        ...SAMPLED.map((title) => valueAt(columns[header.indexOf(title)], row)),
        ...['none', row % 2 ? 'odd' : 'even', row < ROWS ? 'old' : 'later'],
      ]),
    );
    this.rows = this.dirty.slice(0, ROWS);
  }

  async open(): Promise<void> {
    const { curator, validatorId } = this.team;
    this.tableId = await this.importTable();
    const table = await curator.call('getTable', { tableId: this.tableId });
    [this.datasetId, this.columnIds] = [table.dataset.id, table.columns.map(({ id }) => id)];
    const roles = { validator: true };
    await curator.call('setRoles', { datasetId: this.datasetId, holder: { userId: validatorId }, roles });
    await this.edit();
  }

  /** Edits, labels and judges, at least once each and until `signal`. */
  async keepBusy(signal: AbortSignal): Promise<void> {
    const steps = [() => this.label(), () => this.judge(), () => this.edit()];
    for (let step = 0; step < steps.length || !signal.aborted; step++) {
      // Some rows are kept for a bulk accept.
      if (this.freeRows.size > ROWS / 2) await steps[step % steps.length]();
      // Ever slower, as each write asks for two runs, and on a busy machine the fault would wait behind them.
      await setTimeout(2 * PAUSE_MS * (step + 1) * this.random(), undefined, { signal }).catch(() => {});
    }
  }

  importTable(text = csvOf(HEADER, this.rows)): Promise<string> {
    return this.load(text, (uploadId) =>
      this.team.curator.call('startImport', { uploadId, name: this.name, settings: {} }),
    );
  }

  /** Some more rows. A file that replaces the last also changes a cell that nobody has written. */
  async reload(mode: 'replace' | 'append'): Promise<void> {
    if (mode === 'replace') this.dirty[this.takeRow()][NOTE] = 'changed at source';
    const rows = this.dirty.slice(0, this.rows.length + ROWS_ADDED);
    const reload = { mode, mapping: this.columnIds, keyColumnIds: [this.columnIds[0]] };
    await this.load(csvOf(HEADER, mode === 'append' ? rows.slice(-ROWS_ADDED) : rows), (uploadId) =>
      this.team.curator.call('startReload', { tableId: this.tableId, uploadId, settings: {}, reload }),
    );
    this.rows = rows;
  }

  /** It has no validators, so routing applies what its program proposes. */
  async startJob(): Promise<void> {
    const programs = [{ kind: 'program' as const, id: 'joint' }];
    const cells = [{ tableId: this.tableId, columnIds: [this.columnIds[JOB_COLUMN]] }];
    const definition = { cells, detectors: programs, repairers: programs, labelRows: 0 };
    await this.team.curator.call('startJob', {
      datasetId: this.datasetId,
      jobId: randomUUID(),
      name: 'Countries',
      definition,
    });
  }

  /** Accepts a pattern's proposals in the rows that are still free. False if it finds none to accept. */
  async accept(): Promise<boolean> {
    const [{ curator }, { tableId }] = [this.team, this];
    const { runId, patterns } = await curator.call('listPatterns', { tableId });
    for (const { columnId, pattern } of patterns) {
      const column = this.columnIds.indexOf(columnId);
      if (!runId || !isLabelled(column) || column === NOTE) continue;
      const which = { tableId, runId, columnId, pattern };
      const { seen, proposals } = await curator.call('listProposals', { ...which, order: 'typical' });
      const cells = proposals.flatMap(({ row, after }) =>
        this.freeRows.delete(row) ? { row, column, value: after } : [],
      );
      if (cells.length === 0) continue;
      const input = { ...which, ...seen, only: cells.map(({ row }) => row), verdict: 'accept' as const };
      this.hasAccepted = true;
      return this.repair('decideProposals', input, cells);
    }
    return false;
  }

  async edit(): Promise<void> {
    const row = this.takeRow();
    const cell = { row, column: NOTE, value: `Seen, “${row}”` };
    const input = { ...(await this.basis()), columnId: this.columnIds[NOTE], row, value: cell.value };
    await this.repair('setCell', input, [cell]);
  }

  private async label() {
    const row = this.takeRow((row) => String(this.dirty[row]) !== String(this.clean[row]));
    const { tableId } = this;
    const { version: basedOn, columns } = await this.look();
    const answers = columns
      .map(({ id }) => this.columnIds.indexOf(id))
      .map((column) =>
        isLabelled(column)
          ? { kind: 'corrected' as const, value: this.clean[row][column] }
          : { kind: 'unsure' as const },
      );
    const cells = this.clean[row]
      .map((value, column) => ({ row, column, value }))
      .filter(({ column, value }) => isLabelled(column) && value !== this.dirty[row][column]);
    await this.repair('labelRow', { tableId, basedOn, row, cells: answers }, cells);
  }

  /** Upholds a repair, or overturns an edit. Either scores its author. */
  private async judge() {
    const cell = this.unjudged.shift();
    if (!cell) return;
    const { row, column } = cell;
    const upholds = column !== NOTE || this.random() < 0.5;
    const verdict = { row, columnIds: [this.columnIds[column]], isOldWrong: upholds, isNewRight: upholds };
    const cells = upholds ? [] : [{ ...cell, value: this.dirty[row][column] }];
    await this.write(this.team.validator, 'judgeCells', { ...(await this.basis()), ...verdict }, { cells });
  }

  private takeRow(isPreferred = (_row: number) => true): number {
    const preferred = [...this.freeRows].filter(isPreferred);
    const rows = preferred.length > 0 ? preferred : [...this.freeRows];
    const row = rows[Math.floor(this.random() * rows.length)];
    this.freeRows.delete(row);
    return row;
  }

  private look() {
    return this.team.curator.call('readRows', { tableId: this.tableId, offset: 0, limit: 1 });
  }

  private async basis() {
    return { tableId: this.tableId, basedOn: (await this.look()).version };
  }

  /** As a person would, looks again and repeats a write that was overtaken. */
  insist<Made>(
    write: (basis: { tableId: string; basedOn: number }) => Promise<Made | 0 | null>,
  ): Promise<Made> {
    return until('a write is not overtaken', async () => (await write(await this.basis())) || null);
  }

  /** Gives the version that acknowledged it, or null if it was overtaken. */
  async write<Name extends WriteName>(
    person: Person,
    name: Name,
    input: Omit<Input<Name>, 'idempotencyKey'>,
    effect: Effect,
  ): Promise<number | null> {
    const key = randomUUID();
    const send = async () =>
      (await person.call(name, { ...input, idempotencyKey: key } as Input<Name>)).version;
    const version = await send().catch((error) => {
      if (error instanceof Refused && isOvertaken(name, error)) return null;
      throw error;
    });
    this.writes.push({ ...effect, key, version });
    if (version && this.random() < 0.25)
      assert.equal(await send(), version, `${name}, sent again, gets its first answer`);
    return version;
  }

  /** The curator's, which the validator will judge. */
  private async repair<Name extends WriteName>(
    name: Name,
    input: Omit<Input<Name>, 'idempotencyKey'>,
    cells: Cell[],
  ): Promise<boolean> {
    const version = await this.write(this.team.curator, name, input, { cells });
    if (version) this.unjudged.push(...cells);
    return version !== null;
  }

  /** As a person would, starts an import again if it fails. */
  private async load(text: string, start: (uploadId: string) => Promise<{ runId: string }>): Promise<string> {
    const { curator } = this.team;
    const uploadId = await curator.upload(text);
    for (let tries = 0; tries < 3; tries++) {
      const started = await start(uploadId);
      const hasEnded = async () => {
        const run = await curator.call('getRun', started);
        return !run.isActive && run;
      };
      const { state, tableId, error } = await until('an import ends', hasEnded, 60);
      if (state === 'succeeded' && tableId) {
        this.files.set(uploadId, text);
        return tableId;
      }
      assert(error, 'An import that fails says why');
      this.failures.push(error);
    }
    throw new Error(`An import failed each time: ${this.failures.at(-1)}`);
  }
}
