// A slow, obvious account of a table and its jobs. It keeps a list of what was done, and reads all of it for every question.

export interface Cell {
  readonly row: number;
  readonly column: number;
}

/** One thing said of a cell. `keep` and `doubt` say that its value is right or wrong, and `flag` asks for work on it. */
export interface Statement extends Cell {
  readonly says: 'write' | 'keep' | 'doubt' | 'flag' | 'nothing';
  readonly value: string;
  readonly isVerdict?: boolean;
  /** The changes whose writes to this cell it cancels. */
  readonly takesBack?: readonly number[];
  /** The run of the job whose program flagged the cell. */
  readonly runId?: string;
  /** It came by way of a linked row. */
  readonly isShared?: boolean;
}

export interface Change {
  readonly version: number;
  /** Null for what Emend did by itself. */
  readonly by: string | null;
  /** Each with the imported value that it was made on. */
  readonly statements: (Statement & { madeOn?: string })[];
  /** The change that it leaves out, for as long as it stands itself. */
  readonly retracts?: number;
  /** A row that the file lacks is null. */
  readonly file?: readonly (readonly string[] | null)[];
}

/** `check` has validators alone. `fix` adds curators, and `find` a detector too. */
export type JobKind = 'check' | 'fix' | 'find';

export interface Run {
  readonly id: string;
  readonly kind: JobKind;
  readonly column: number;
  readonly state: string;
}

type Said = Statement & Pick<Change, 'version' | 'by'>;

const isAnswer = ({ says, isVerdict }: Said) => !isVerdict && (says === 'write' || says === 'keep');

export class Model {
  readonly changes: Change[] = [];

  add(change: Change): void {
    const statements = change.statements.map((said) => {
      // To give a cell the value that it has is to confirm it.
      const isSame = said.says === 'write' && said.value === this.cell(said).value;
      return { ...said, says: isSame ? ('keep' as const) : said.says, madeOn: this.imported(said) };
    });
    this.changes.push({ ...change, statements });
  }

  stands({ version }: Change): boolean {
    return !this.changes.some((later) => later.retracts === version && this.stands(later));
  }

  standing(): Change[] {
    return this.changes.filter((change) => this.stands(change));
  }

  get file() {
    return this.standing().findLast(({ file }) => file)?.file ?? [];
  }

  imported({ row, column }: Cell): string | undefined {
    return this.file[row]?.[column];
  }

  /** Its value, the write that put it there, and all that still counts of what was said about it. */
  cell(cell: Cell) {
    const imported = this.imported(cell) as string;
    const all: Said[] = this.standing().flatMap(({ version, by, statements }) =>
      statements
        .filter(
          ({ row, column, madeOn }) => row === cell.row && column === cell.column && madeOn === imported,
        )
        .map((said) => ({ ...said, version, by })),
    );
    const takenBack = all.flatMap(({ takesBack = [] }) => takesBack);
    let [value, write] = [imported, undefined as Said | undefined];
    const history: Said[] = [];
    for (const said of all) {
      if (said.says === 'write' && !takenBack.includes(said.version)) [value, write] = [said.value, said];
      // What was said of another value says nothing of this one.
      if (said.says === 'write' || said.value === value) history.push(said);
    }
    return { value, write, history, isShared: all.some(({ isShared }) => isShared) };
  }

  /** Whether somebody has to do something about a cell. Undefined where that depends on more than this model knows. */
  isUnsettled(cell: Cell, runs: readonly Run[]): boolean | undefined {
    const { write, history, isShared } = this.cell(cell);
    // A verdict on its twin may reopen it.
    if (isShared) return undefined;
    const foundRight = history.findLastIndex(({ isVerdict, says }) => isVerdict && says !== 'doubt');
    const since = history.slice(foundRight + 1);
    const isReported = since.some(({ says, by }) => says === 'flag' && by !== null);
    const isSentBack = since.some(({ says, takesBack }) => says === 'doubt' && takesBack);
    if (isReported || isSentBack) return true;

    const isFoundWrong = since.some(({ isVerdict }) => isVerdict);
    const isCancelled = (id?: string) => runs.some((run) => run.id === id && run.state === 'cancelled');
    const wants = ({ id, kind }: Run) => {
      const isWritten = since.some(({ says }) => says === 'write');
      if (kind === 'check') {
        const last = history.findLast(({ isVerdict, says }) => isVerdict || says === 'write');
        return !last?.isVerdict;
      }
      if (kind === 'fix')
        return isFoundWrong || (foundRight >= 0 ? isWritten : !!write || !since.some(isAnswer));
      return since.some(
        ({ runId }, index) => runId === id || (isCancelled(runId) && since.slice(index).some(isAnswer)),
      );
    };
    if (runs.some((run) => run.state === 'running' && run.column === cell.column && wants(run))) return true;
    // Which job takes up a verdict of "wrong" depends on the task that it was given in.
    return isFoundWrong ? undefined : false;
  }
}
