import { LABEL_GOAL } from '@emend/core/methods';
import {
  type Cleaner,
  type ColumnResult,
  cleanerOf,
  ENGINE_VERSION,
  type Memory,
  type MethodName,
  newMemory,
  type RowRequest,
  type Scheduler,
  type Watch,
} from '@emend/engine';
import { type Column, type LabelledRow, type Table, textsOf } from '@emend/table';
import { LRUCache } from 'lru-cache';
import { type Briefing, type CheckedBriefing, checkBriefing, openBriefed } from './briefing';
import { bytesHeld } from './bytes-held';
import { blankColumn } from './column-groups';
import { DenseRows } from './dense-rows';
import { digestOf } from './digest';

/** For all desks together. One that is larger stays, alone. */
const KEPT_BYTES = 512 * 1024 ** 2;
const IDLE_MS = 10 * 60 * 1000;

/** The key under which a desk keeps its checked briefing. */
export const BRIEFING = 'briefing';

export interface DeskRequest {
  /** The same whenever the rest is, and the briefing: see `scopeOf`. */
  readonly scope: string;
  readonly method: MethodName;
  readonly seed: number;
  readonly header: readonly string[];
  /** A byte for each row of the table. */
  readonly present: Uint8Array;
  /** The labelled rows that have left it. */
  readonly departed: readonly number[];
  readColumn(position: number): Column | Promise<Column>;
}

/** `tableKey` is the same whenever the cells that may be read are. */
export const scopeOf = (
  tableKey: string,
  { method, seed, departed }: Pick<DeskRequest, 'method' | 'seed' | 'departed'>,
  briefing?: Briefing,
) => digestOf(ENGINE_VERSION, tableKey, method, seed, departed, briefing?.key);

/** What stays on a desk between runs. */
interface Papers {
  readonly rows: DenseRows;
  readonly memory: Memory;
  /** Blank in the columns that nothing has read yet. */
  table: Table;
  /** By column, the last job that was done for a whole cleaning. */
  readonly latest: Map<number, { digest: string; result: ColumnResult; bytes: number }>;
  readonly counted: WeakSet<object>;
  bytes: number;
}

/** A method at work on one view of a table, with the columns that it has read and all that labels cannot change. */
export class Desk {
  readonly rows: DenseRows;

  constructor(
    readonly request: DeskRequest,
    private readonly papers: Papers,
    private readonly scheduler: Scheduler,
    private readonly grow: (bytes: number) => void,
  ) {
    this.rows = papers.rows;
  }

  readonly keep: Memory['keep'] = (key, work) =>
    this.papers.memory.keep(key, async () => {
      const value = await work();
      this.grow(bytesHeld(value, this.papers.counted));
      return value;
    });

  /** Without gaps, and with at least these columns. */
  async read(positions: readonly number[] = [...this.request.header.keys()]): Promise<Table> {
    const { papers } = this;
    const load = async (position: number) => {
      const column = papers.rows.column(await this.request.readColumn(position));
      papers.table = { ...papers.table, columns: papers.table.columns.with(position, column) };
      return [column.codes, textsOf(column)];
    };
    await Promise.all(positions.map((position) => this.keep(`column/${position}`, () => load(position))));
    return papers.table;
  }

  check(briefing?: Briefing): Promise<CheckedBriefing | undefined> {
    return this.keep(
      BRIEFING,
      async () =>
        briefing &&
        checkBriefing(briefing, await this.read(briefing.rules.factors.length > 0 ? undefined : [])),
    );
  }

  /** It numbers rows as `rows` does. */
  open(table: Table, briefing?: CheckedBriefing, share: Memory['share'] = this.keep): Cleaner {
    const { method, seed } = this.request;
    const memory = { keep: this.keep, share };
    return openBriefed(
      method,
      table,
      { seed, budget: LABEL_GOAL, scheduler: this.scheduler, memory },
      briefing,
    );
  }

  async nextRows(labels: readonly LabelledRow[], wanted: RowRequest, briefing: Briefing, watch: Watch) {
    const { rows, request } = this;
    const exclude = rows.placesOf([...(wanted.exclude ?? []), ...request.departed]);
    const cleaner = this.open(await this.read(), await this.check(briefing));
    return (await cleaner.nextRows(rows.labels(labels), { ...wanted, exclude }, watch)).map(rows.idOf);
  }

  /** All in this process. A column whose job is the same as last time keeps its findings. */
  async clean(labels: readonly LabelledRow[], briefing?: Briefing, watch?: Watch) {
    const { rows, latest } = this.papers;
    const cleaner = this.open(await this.read(), await this.check(briefing));
    const cleanColumn: Cleaner['cleanColumn'] = async (job, watch) => {
      const [digest, last] = [digestOf(job.brief), latest.get(job.column)];
      if (last?.digest === digest) return last.result;
      const result = await cleaner.cleanColumn(job, watch);
      const bytes = bytesHeld(result, new WeakSet());
      this.grow(bytes - (latest.get(job.column)?.bytes ?? 0));
      latest.set(job.column, { digest, result, bytes });
      return result;
    };
    const findings = await cleanerOf({ ...cleaner, cleanColumn }, this.scheduler).clean(
      rows.labels(labels),
      watch,
    );
    return findings.map(rows.restore);
  }
}

export type OpenDesk = (request: DeskRequest) => Desk;

function newPapers({ header, present, departed }: DeskRequest): Papers {
  const rows = new DenseRows(present, departed);
  const blank = blankColumn(rows.count);
  const table = { header, rowCount: rows.count, columns: header.map(() => blank) };
  const counted = new WeakSet();
  return { rows, memory: newMemory(), table, latest: new Map(), counted, bytes: bytesHeld(rows, counted) };
}

/** The desks of one process. */
export function keptDesks(scheduler: Scheduler, maxBytes = KEPT_BYTES): OpenDesk {
  const kept = new LRUCache<string, { papers: Papers }>({
    maxSize: maxBytes,
    ttl: IDLE_MS,
    ttlAutopurge: true,
  });
  // Papers that have been pushed out are still there while a run holds them, so none are ever held twice.
  const known = new Map<string, WeakRef<Papers>>();
  return (request) => {
    const { scope } = request;
    for (const [key, papers] of known) if (!papers.deref()) known.delete(key);
    const papers = known.get(scope)?.deref() ?? newPapers(request);
    known.set(scope, new WeakRef(papers));
    const grow = (bytes: number) => {
      papers.bytes += bytes;
      // In a new wrapper, as the cache measures only a value that has changed.
      kept.set(scope, { papers }, { size: Math.min(papers.bytes, maxBytes) });
    };
    grow(0);
    return new Desk(request, papers, scheduler, grow);
  };
}
