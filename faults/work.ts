import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { writeCsv } from '@emend/formats';
import { generateSample } from '@emend/sample';
import { type Random, TableBuilder, valueAt } from '@emend/table';
import { type Input, type Person, Refused, type Team } from './person';
import { until } from './until';

const ROWS = 200;
const ROWS_ADDED = 10;
const PAUSE_MS = 150;
const HEADER = ['Order', 'Date', 'City', 'Country', 'Quantity', 'Unit price', 'Note'];
/** The job repairs one column and edits go into another, so that the client can tell what all the rest must hold. */
export const JOB_COLUMN = HEADER.indexOf('Country');
const NOTE = HEADER.indexOf('Note');

type WriteName = 'setCell' | 'labelRow' | 'decideProposals' | 'judgeCells';

interface Cell {
  readonly row: number;
  readonly column: number;
  readonly value: string;
}

/** A write, with the version that acknowledged it, or null if it was refused. */
export interface Write {
  readonly key: string;
  readonly version: number | null;
  readonly cells: readonly Cell[];
}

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
  private columnIds: number[] = [];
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
    const sample = generateSample({ rows: ROWS + ROWS_ADDED, seed: Math.floor(random() * 2 ** 31) });
    [this.dirty, this.clean] = [sample.dirty, sample.clean].map(({ header, columns, rowCount }) =>
      Array.from({ length: rowCount }, (_, row) =>
        HEADER.map((title) => (title === 'Note' ? 'none' : valueAt(columns[header.indexOf(title)], row))),
      ),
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

  async reload(): Promise<void> {
    const reload = { mapping: this.columnIds, keyColumnIds: [this.columnIds[0]] };
    await this.load(csvOf(HEADER, this.dirty), (uploadId) =>
      this.team.curator.call('startReload', { tableId: this.tableId, uploadId, settings: {}, reload }),
    );
    this.rows = this.dirty;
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
      if (!runId || column === JOB_COLUMN || column === NOTE) continue;
      const which = { tableId, runId, columnId, pattern };
      const { seen, proposals } = await curator.call('listProposals', { ...which, order: 'typical' });
      const cells = proposals.flatMap(({ row, after }) =>
        this.freeRows.delete(row) ? { row, column, value: after } : [],
      );
      if (cells.length === 0) continue;
      const input = { ...which, ...seen, only: cells.map(({ row }) => row), verdict: 'accept' as const };
      return this.write(curator, 'decideProposals', input, cells);
    }
    return false;
  }

  async edit(): Promise<void> {
    const row = this.takeRow();
    const cell = { row, column: NOTE, value: `Seen, “${row}”` };
    const input = { ...(await this.basis()), columnId: this.columnIds[NOTE], row, value: cell.value };
    await this.write(this.team.curator, 'setCell', input, [cell]);
  }

  private async label() {
    const row = this.takeRow((row) => String(this.dirty[row]) !== String(this.clean[row]));
    const answers = this.clean[row].map((value, column) =>
      column === JOB_COLUMN ? { kind: 'unsure' as const } : { kind: 'corrected' as const, value },
    );
    const cells = this.clean[row]
      .map((value, column) => ({ row, column, value }))
      .filter(({ column, value }) => column !== JOB_COLUMN && value !== this.dirty[row][column]);
    await this.write(this.team.curator, 'labelRow', { ...(await this.basis()), row, cells: answers }, cells);
  }

  /** Upholds a repair, or overturns an edit. Either scores its author. */
  private async judge() {
    const cell = this.unjudged.shift();
    if (!cell) return;
    const { row, column } = cell;
    const upholds = column !== NOTE || this.random() < 0.5;
    const verdict = { row, columnIds: [this.columnIds[column]], isOldWrong: upholds, isNewRight: upholds };
    const cells = upholds ? [] : [{ ...cell, value: this.dirty[row][column] }];
    await this.write(this.team.validator, 'judgeCells', { ...(await this.basis()), ...verdict }, cells);
  }

  private takeRow(isPreferred = (_row: number) => true): number {
    const preferred = [...this.freeRows].filter(isPreferred);
    const rows = preferred.length > 0 ? preferred : [...this.freeRows];
    const row = rows[Math.floor(this.random() * rows.length)];
    this.freeRows.delete(row);
    return row;
  }

  private async basis() {
    const { tableId } = this;
    return {
      tableId,
      basedOn: (await this.team.curator.call('readRows', { tableId, offset: 0, limit: 1 })).version,
    };
  }

  private async write<Name extends WriteName>(
    person: Person,
    name: Name,
    input: Omit<Input<Name>, 'idempotencyKey'>,
    cells: Cell[],
  ): Promise<boolean> {
    const key = randomUUID();
    const send = async () =>
      (await person.call(name, { ...input, idempotencyKey: key } as Input<Name>)).version;
    const version = await send().catch((error) => {
      // The one fair reason to refuse: a reload has overtaken it.
      if (error instanceof Refused && error.message.includes('Another file has been loaded')) return null;
      throw error;
    });
    this.writes.push({ key, version, cells });
    if (version === null) return false;
    if (this.random() < 0.25)
      assert.equal(await send(), version, `${name}, sent again, gets its first answer`);
    if (name !== 'judgeCells') this.unjudged.push(...cells);
    return true;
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
