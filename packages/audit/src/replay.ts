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
  /** By version: the undo that takes it back, sooner or later, and the cells that this will bear on. */
  private readonly undos = new Map<number, { version: number; cells: Cell[] }>();

  /** `actions` are versions 1, 2, 3…, and the first is an import. */
  constructor(
    private readonly actions: readonly Action[],
    private readonly open: (version: number) => Promise<File>,
  ) {
    for (const { version, undoes } of actions) if (undoes) this.undos.set(undoes, { version, cells: [] });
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

  private standing({ changes }: Cell, imported: string, version = this.version): Change | undefined {
    const live = changes.filter(
      (change) => change.imported === imported && (change.undoneAt ?? Infinity) > version,
    );
    return live.findLast(
      ({ kind, version }) => kind === 'applied' && !live.some(({ about }) => about.includes(version)),
    );
  }

  private writeIn(file: File, cell: Cell, version = this.version): Change | undefined {
    if (!file.has(cell.row)) return undefined;
    return this.standing(cell, file.valueAt(cell.row, cell.column) ?? '', version);
  }

  private async nextAction(): Promise<void> {
    const { version, kind, undoes } = this.actions[this.version++];
    const inForce = this.loads.at(-1);
    if (kind === 'import') this.loads.push(version);
    else if (undoes && this.loads.includes(undoes)) this.loads.splice(this.loads.indexOf(undoes), 1);
    else if (undoes) this.undo(undoes);
    if (this.loads.at(-1) !== inForce) await this.changeFile();
  }

  private undo(target: number): void {
    for (const cell of this.undos.get(target)?.cells ?? []) {
      const [was, is] = [this.writeIn(this.file, cell, this.version - 1), this.writeIn(this.file, cell)];
      if (was !== is) this.follow(cell, 'undone', was, is, [target]);
    }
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
    const undoneAt = this.undos.get(version)?.version ?? null;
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
    const undo = this.undos.get(version);
    const approvals = decision.isApproved ? [{ version, by: author, at }] : [];
    const undoneAt = undo?.version ?? null;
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
      if (!undo) write?.approvals.push(...approvals);
      return;
    }
    this.cells.set(keyOf(cell), cell);
    cell.changes.push(change);
    undo?.cells.push(cell);
    if (kind === 'applied') change.after = decision.value;
    else {
      change.about = [...decision.takesBack];
      change.after = this.standing(cell, imported)?.after ?? imported;
    }
  }
}
