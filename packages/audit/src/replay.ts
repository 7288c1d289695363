import type { Action, Change, DECIDED } from './format';
import { Mismatch } from './mismatch';

/** What the replay has to be told about a change. It works out the rest. */
export interface Decision extends Pick<Change, 'version' | 'row' | 'column' | 'by' | 'why'> {
  readonly kind: (typeof DECIDED)[number];
  /** What an `applied` decision writes. */
  readonly value: string;
  /** The action's author stood behind it, which a program and an automatic fill do not. */
  readonly isApproved: boolean;
  /** The versions of the writes that an `overturned`, `returned` or `withdrawn` decision takes back. */
  readonly takesBack: readonly number[];
  /** Believed only where the file in force cannot say, because the row has left it. */
  readonly imported?: string;
}

/** The cells of a file that was loaded, by the table's row and column numbers. */
export interface LoadedFile {
  has(row: number): boolean;
  valueAt(row: number, column: number): string | undefined;
}

interface Cell {
  readonly row: number;
  readonly column: number;
  /** Those that were decided, but for confirmations. */
  readonly changes: Change[];
}

const NONE: never[] = [];
const ROWS_PER_COLUMN = 2 ** 32;
const keyOf = ({ row, column }: Pick<Cell, 'row' | 'column'>) => column * ROWS_PER_COLUMN + row;

/**
 * Plays a table's history from its first file. A cell's value is its newest write that has not been undone or
 * taken back, and that was made on the value which the file in force has there. This is the ledger's rule, stated
 * again with nothing that needs a database: it both words a pack's changes and checks them.
 */
export class Replay<File extends LoadedFile> {
  readonly changes: Change[] = [];
  /** The versions of the files that have not been undone. The last is in force. */
  readonly loads: number[] = [];
  file!: File;
  private version = 0;
  private readonly cells = new Map<number, Cell>();
  /** The versions that are undone at this point of the replay. */
  private readonly undone = new Set<number>();
  /** By version, the undo that stands at the end of the history. */
  private readonly lastUndos = new Map<number, number>();
  /** By version, for those that are undone sooner or later, the cells that this will bear on. */
  private readonly cellsOf = new Map<number, Cell[]>();

  /** `actions` are versions 1, 2, 3…, and the first is an import. */
  constructor(
    private readonly actions: readonly Action[],
    private readonly open: (version: number) => Promise<File>,
  ) {
    for (const { version, undoes } of actions) {
      if (!undoes) continue;
      this.cellsOf.set(undoes, []);
      this.lastUndos.set(undoes, version);
      this.lastUndos.delete(actions[undoes - 1].undoes ?? 0);
    }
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

  /** The write that gives each cell of the file in force its value, where there is one. */
  *standingWrites(): Generator<Change> {
    for (const cell of this.cells.values()) {
      const write = this.writeIn(this.file, cell);
      if (write) yield write;
    }
  }

  /** Whether the columns of the file that was loaded at a version have gone with its undo. */
  dropsColumnsOf(version: number): boolean {
    return this.actions[(this.lastUndos.get(version) ?? 0) - 1]?.dropsColumns === true;
  }

  private standing({ changes }: Cell, imported: string): Change | undefined {
    const live = changes.filter((change) => change.imported === imported && !this.undone.has(change.version));
    return live.findLast(
      ({ kind, version }) => kind === 'applied' && !live.some(({ about }) => about.includes(version)),
    );
  }

  private writeIn(file: File, cell: Cell): Change | undefined {
    if (!file.has(cell.row)) return undefined;
    return this.standing(cell, file.valueAt(cell.row, cell.column) ?? '');
  }

  private async nextAction(): Promise<void> {
    const { version, kind, undoes } = this.actions[this.version++];
    const inForce = this.loads.at(-1);
    if (kind === 'import') this.loads.push(version);
    else if (undoes) this.undo(undoes);
    if (this.loads.at(-1) !== inForce) await this.changeFile();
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

  private async changeFile(): Promise<void> {
    const earlier = this.file;
    this.file = await this.open(this.loads[this.loads.length - 1]);
    for (const key of Float64Array.from(this.cells.keys()).sort()) {
      const cell = this.cells.get(key) as Cell;
      if (!this.file.has(cell.row)) continue;
      const [was, is] = [this.writeIn(earlier, cell), this.writeIn(this.file, cell)];
      if (was && was !== is) this.follow(cell, 'lapsed', was, undefined, [was.version]);
      if (!is) continue;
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
    this.changes.push(change);
    return change;
  }

  private decide(decision: Decision): void {
    const { version, row, column, kind, by, why } = decision;
    const { by: author, at } = this.actions[version - 1];
    const cell = this.cells.get(keyOf(decision)) ?? { row, column, changes: [] };
    const imported = this.file.valueAt(row, column) ?? decision.imported ?? '';
    const write = this.standing(cell, imported);
    const before = write?.after ?? imported;
    const approvals = decision.isApproved ? [{ version, by: author, at }] : [];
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
    this.changes.push(change);
    if (kind === 'confirmed') {
      if (write) change.about = [write.version];
      if (undoneAt === null) write?.approvals.push(...approvals);
      return;
    }
    this.cells.set(keyOf(cell), cell);
    cell.changes.push(change);
    this.cellsOf.get(version)?.push(cell);
    if (kind === 'applied') change.after = decision.value;
    else {
      change.about = [...decision.takesBack];
      change.after = this.standing(cell, imported)?.after ?? imported;
    }
  }
}
