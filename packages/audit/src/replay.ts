import type { Action, Change, DECIDED } from './format';
import { Mismatch } from './mismatch';

/** What the replay has to be told about a change. It works out the rest. */
export interface Decision extends Pick<Change, 'version' | 'row' | 'column' | 'by' | 'why'> {
  readonly kind: (typeof DECIDED)[number];
  /** What an `applied` decision writes. */
  readonly value: string;
  /** The action's author stood behind it, which a program and an automatic fill do not. */
  readonly isApproved: boolean;
  /** Who did instead, where a step has carried their decision to this cell. */
  readonly approver?: string;
  /** The versions of the writes that an `overturned`, `returned` or `withdrawn` decision takes back. */
  readonly takesBack: readonly number[];
  /** Believed only where the file in force cannot say, because the row has left it. */
  readonly imported?: string;
}

/** The cells of a file that was loaded, or of what steps made of it, by the table's row and column numbers. */
export interface LoadedFile {
  /** In order. */
  readonly rows: Iterable<number>;
  /** Only if steps made it: its columns in order, each with an object that is the same while its cells are. */
  readonly laidOut?: ReadonlyMap<number, object>;
  has(row: number): boolean;
  valueAt(row: number, column: number): string | undefined;
}

interface Cell {
  readonly row: number;
  readonly column: number;
  /** Those that were decided, but for confirmations. */
  changes: readonly Change[];
}

const hasCell = (file: LoadedFile, { row, column }: Pick<Cell, 'row' | 'column'>) =>
  file.has(row) && file.laidOut?.has(column) !== false;

const NONE: never[] = [];
const ROWS_PER_COLUMN = 2 ** 32;
const keyOf = ({ row, column }: Pick<Cell, 'row' | 'column'>) => column * ROWS_PER_COLUMN + row;

/** By version, the undo that stands after these actions. */
export function standingUndos(actions: readonly Action[]): Map<number, number> {
  const undos = new Map<number, number>();
  for (const { version, undoes } of actions) {
    if (!undoes) continue;
    undos.set(undoes, version);
    undos.delete(actions[undoes - 1].undoes ?? 0);
  }
  return undos;
}

/**
 * Plays a table's history from its first file. A cell's value is its newest write that has not been undone or
 * taken back, and that was made on the value which the file in force has there. This is the ledger's rule, stated
 * again with nothing that needs a database: it both words a pack's changes and checks them.
 */
export class Replay<File extends LoadedFile> {
  /** A step may change millions of cells, so its changes are made only as they are read. */
  private readonly made: (Change | (() => Iterable<Change>))[] = [];
  /** The versions of the files that have not been undone. The last is in force. */
  readonly loads: number[] = [];
  file!: File;
  private layout?: number;
  private version = 0;
  /** The latest, which the many cells of one action share. */
  private approval?: Change['approvals'][number];
  private readonly cells = new Map<number, Cell>();
  /** The versions that are undone at this point of the replay. */
  private readonly undone = new Set<number>();
  /** By version, the undo that stands at the end of the history. */
  private readonly lastUndos: ReadonlyMap<number, number>;
  /** By version, for those that are undone sooner or later, the cells that this will bear on. */
  private readonly cellsOf = new Map<number, Cell[]>();

  /** `actions` are versions 1, 2, 3…, and the first is an import. `layouts` are the versions that have one. */
  constructor(
    private readonly actions: readonly Action[],
    private readonly open: (load: number, layout?: number) => Promise<File>,
    private readonly layouts: readonly number[] = [],
  ) {
    this.lastUndos = standingUndos(actions);
    for (const { undoes } of actions) if (undoes) this.cellsOf.set(undoes, []);
  }

  /** Decisions come in batches, in order of version. */
  async play(decisions: AsyncIterable<readonly Decision[]>): Promise<this> {
    for await (const batch of decisions) {
      for (const decision of batch) {
        if (decision.version < this.version || decision.version > this.actions.length) {
          throw new Mismatch(
            `The change of version ${decision.version} to row ${decision.row}, column ${decision.column} is out of order, or not in the history.`,
          );
        }
        while (this.version < decision.version) await this.nextAction();
        this.decide(decision);
      }
    }
    while (this.version < this.actions.length) await this.nextAction();
    return this;
  }

  /** In order of version. */
  readonly changes: Iterable<Change> = { [Symbol.iterator]: () => this.listChanges() };

  private *listChanges(): Generator<Change> {
    for (const made of this.made) {
      if (typeof made === 'function') yield* made();
      else yield made;
    }
  }

  /** The write that gives each cell of the file in force its value, where there is one. */
  *standingWrites(): Generator<Change> {
    for (const cell of this.cells.values()) {
      const write = this.writeIn(this.file, cell);
      if (write) yield write;
    }
  }

  private standing({ changes }: Cell, imported: string): Change | undefined {
    if (changes.length === 0) return undefined;
    const live = changes.filter(({ version }) => !this.undone.has(version));
    const takesBack = (write: Change, other: Change) =>
      other.about.includes(write.version) && (other.kind === 'withdrawn' || other.imported === imported);
    return live.findLast(
      (write) =>
        write.kind === 'applied' &&
        write.imported === imported &&
        !live.some((other) => takesBack(write, other)),
    );
  }

  private writeIn(file: File, cell: Cell): Change | undefined {
    if (!hasCell(file, cell)) return undefined;
    return this.standing(cell, file.valueAt(cell.row, cell.column) ?? '');
  }

  private async nextAction(): Promise<void> {
    const { version, kind, undoes } = this.actions[this.version++];
    const inForce = this.loads.at(-1);
    if (kind === 'import') this.loads.push(version);
    else if (undoes) this.undo(undoes);
    if (this.layouts.includes(version)) this.layout = version;
    const isAnother = this.loads.at(-1) !== inForce;
    if (!isAnother && this.layout !== version) return;
    const [earlier, load] = [this.file, this.loads[this.loads.length - 1]];
    this.file = await this.open(load, this.layout);
    if (!isAnother) this.reshape(earlier);
    else if (kind === 'import' && this.layout) this.reshape(await this.open(load));
    this.followFile(earlier, isAnother);
  }

  /** Undoing an undo puts its original back, in its old place in the order. */
  private undo(target: number): void {
    const redone = this.actions[target - 1].undoes;
    const original = redone ?? target;
    const isLoad = this.actions[original - 1].kind === 'import';
    const cells = new Set([target, original].flatMap((version) => this.cellsOf.get(version) ?? []));
    const before = new Map([...cells].map((cell) => [cell, this.writeIn(this.file, cell)]));
    this.undone.add(target);
    if (redone) this.undone.delete(redone);
    for (const [cell, was] of before) {
      const is = this.writeIn(this.file, cell);
      if (was !== is) this.follow(cell, redone ? 'redone' : 'undone', was, is, [original]);
    }
    if (isLoad && redone)
      this.loads.splice(this.loads.findLastIndex((version) => version < redone) + 1, 0, redone);
    else if (isLoad) this.loads.splice(this.loads.indexOf(target), 1);
  }

  /** Records each cell to which steps have given another value. An undo brings rows and columns back with no such record. */
  private reshape(earlier: File): void {
    const { file, lastUndos } = this;
    const { version, by, at, summary, note, undoes } = this.actions[this.version - 1];
    this.made.push(function* () {
      for (const [column, cells] of file.laidOut ?? []) {
        if (file.rows === earlier.rows && cells === earlier.laidOut?.get(column)) continue;
        for (const row of file.rows) {
          const existed = hasCell(earlier, { row, column });
          const before = (existed && earlier.valueAt(row, column)) || '';
          const after = file.valueAt(row, column) ?? '';
          if (before === after || (undoes && !existed)) continue;
          yield {
            version,
            row,
            column,
            kind: 'reshaped',
            imported: after,
            before,
            after,
            by,
            at,
            why: note ?? summary,
            approvals: NONE,
            about: NONE,
            undoneAt: lastUndos.get(version) ?? null,
          };
        }
      }
    });
  }

  /** Records the writes that lapse or hold again. With another file, also those that go on holding. */
  private followFile(earlier: File, isAnother: boolean): void {
    for (const key of Float64Array.from(this.cells.keys()).sort()) {
      const cell = this.cells.get(key) as Cell;
      if (!hasCell(this.file, cell)) continue;
      const [was, is] = [this.writeIn(earlier, cell), this.writeIn(this.file, cell)];
      if (was && was !== is) this.follow(cell, 'lapsed', was, undefined, [was.version]);
      if (!is || (is === was && !isAnother)) continue;
      const carried = this.follow(cell, 'carried', undefined, is, [is.version]);
      Object.assign(carried, { by: is.by, why: is.why, approvals: is.approvals });
    }
  }

  /** Records what the present action does to a cell, by way of undoing or loading. */
  private follow(
    { row, column }: Cell,
    kind: Change['kind'],
    was: Change | undefined,
    is: Change | undefined,
    about: number[],
  ): Change {
    const { version, by, at, summary, note } = this.actions[this.version - 1];
    const imported = this.file.valueAt(row, column) ?? '';
    const [before, after] = [was?.after ?? imported, is?.after ?? imported];
    const undoneAt = this.lastUndos.get(version) ?? null;
    const why = note ?? summary;
    const change = {
      version,
      row,
      column,
      kind,
      imported,
      before,
      after,
      by,
      at,
      why,
      approvals: NONE,
      about,
      undoneAt,
    };
    this.made.push(change);
    return change;
  }

  private decide(decision: Decision): void {
    const { version, row, column, kind, by, why } = decision;
    const { by: author, at } = this.actions[version - 1];
    const cell = this.cells.get(keyOf(decision)) ?? { row, column, changes: NONE };
    const imported = this.file.valueAt(row, column) ?? decision.imported ?? '';
    const write = this.standing(cell, imported);
    const before = write?.after ?? imported;
    const approver = decision.approver ?? author;
    if (this.approval?.version !== version || this.approval.by !== approver)
      this.approval = { version, by: approver, at };
    const approvals = decision.isApproved ? [this.approval] : [];
    const undoneAt = this.lastUndos.get(version) ?? null;
    const change: Change = {
      version,
      row,
      column,
      kind,
      imported,
      before,
      after: before,
      by,
      at,
      why,
      approvals,
      about: NONE,
      undoneAt,
    };
    this.made.push(change);
    if (kind === 'confirmed') {
      if (write) change.about = [write.version];
      if (undoneAt === null) write?.approvals.push(...approvals);
      return;
    }
    this.cells.set(keyOf(cell), cell);
    // An array that is pushed to makes room for seventeen, and most cells have one.
    cell.changes = cell.changes.concat(change);
    this.cellsOf.get(version)?.push(cell);
    if (kind === 'applied') change.after = decision.value;
    else {
      change.about = [...decision.takesBack];
      // A confirmation that a step carried here can be withdrawn too.
      for (const earlier of undoneAt === null ? cell.changes : [])
        for (const [place, { version }] of [...earlier.approvals.entries()].reverse())
          if (version > earlier.version && change.about.includes(version)) earlier.approvals.splice(place, 1);
      change.after = this.standing(cell, imported)?.after ?? imported;
    }
  }
}
