// A slow, obvious account of a table and its jobs. It keeps a list of what was done, and reads all of it for every question.

export interface Cell {
  readonly row: number;
  readonly column: number;
}

/** One thing said of a cell. `keep` and `doubt` say that its value is right or wrong, and `flag` asks for work on it, and `reopen` for another verdict. */
export interface Statement extends Cell {
  readonly says: 'write' | 'keep' | 'doubt' | 'flag' | 'reopen' | 'nothing';
  readonly value: string;
  readonly isVerdict?: boolean;
  /** The values, old or new, that a verdict finds wrong. */
  readonly wrongValues?: readonly string[];
  /** The changes whose writes to this cell it cancels. */
  readonly takesBack?: readonly number[];
  /** The linked row by way of which it came. */
  readonly twinRow?: number;
  /** It is not the work of the change's author. */
  readonly isAutomatic?: boolean;
}

export interface Change {
  readonly version: number;
  /** Null for what Emend did by itself. */
  readonly by: string | null;
  /** Each with the imported value that it was made on. */
  readonly statements: (Statement & { madeOn?: string })[];
  /** The runs of the jobs that it was done for. */
  readonly jobRunIds?: readonly string[];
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
  /** The last version in which it was seen to be done, if it ever was. */
  readonly finishedIn?: number;
}

/** The run of the job that takes what no other does. */
export const STANDING = 'standing';

type Said = Statement & Required<Pick<Change, 'version' | 'by' | 'jobRunIds'>>;

const isAnswer = ({ says, isVerdict }: Said) => !isVerdict && (says === 'write' || says === 'keep');

export class Model {
  constructor(
    readonly changes: Change[] = [],
    /** By version, the load that was in force when that change was made. */
    private readonly loads = new Map<number, Change>(),
  ) {}

  private loadAt(version: number): Change {
    return this.loads.get(version) as Change;
  }

  add(change: Change): void {
    const statements = [
      ...change.statements,
      ...change.statements.flatMap((said) => this.reopenedBy(said)),
    ].map((said) => {
      // To give a cell the value that it has is to confirm it.
      const isSame = said.says === 'write' && said.value === this.cell(said).value;
      return { ...said, says: isSame ? ('keep' as const) : said.says, madeOn: this.imported(said) };
    });
    this.changes.push({ ...change, statements });
    this.loads.set(change.version, this.standing().findLast(({ file }) => file) as Change);
  }

  /** A verdict that finds a value wrong puts in doubt the linked rows that took it, unless a validator has passed them. */
  private reopenedBy({ row, column, wrongValues = [] }: Statement): Statement[] {
    return this.file.flatMap((_, other) => {
      const cell = { row: other, column };
      const { value, write, history } = this.cell(cell);
      const isPassed = history.findLast((said) => isAnswer(said) || said.isVerdict);
      const isReopened =
        write?.twinRow === row &&
        wrongValues.includes(value) &&
        !(isPassed?.isVerdict && isPassed.says !== 'doubt');
      return isReopened ? [{ ...cell, says: 'reopen' as const, value }] : [];
    });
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
    const ever: Said[] = this.standing().flatMap(({ version, by, jobRunIds = [], statements }) =>
      statements
        .filter(
          ({ row, column, madeOn }) => row === cell.row && column === cell.column && madeOn === imported,
        )
        .map((said) => ({ ...said, version, jobRunIds, by: said.isAutomatic ? null : by })),
    );
    // A program's flag goes with the file that it was made on, unless something followed it before that file went.
    const onUndoneFile = ever.filter(({ version }) => !this.stands(this.loadAt(version)));
    const isFinding = ({ says, by }: Said) => says === 'flag' && by === null;
    const lapsed = onUndoneFile.filter((_, index) => onUndoneFile.slice(index).every(isFinding));
    const all = ever.filter((said) => !lapsed.includes(said));
    const takenBack = all.flatMap(({ takesBack = [] }) => takesBack);
    let [value, write] = [imported, undefined as Said | undefined];
    const history: Said[] = [];
    const withdrawn = all.flatMap(({ says, takesBack = [] }) => (says === 'nothing' ? takesBack : []));
    for (const said of all) {
      if (said.says === 'write' && withdrawn.includes(said.version)) continue;
      if (said.says === 'write' && !takenBack.includes(said.version)) [value, write] = [said.value, said];
      // What was said of another value says nothing of this one.
      if (said.says === 'write' || said.says === 'reopen' || said.value === value) history.push(said);
    }
    return { value, write, history };
  }

  /** Whether somebody has to do something about a cell. */
  isUnsettled(cell: Cell, runs: readonly Run[]): boolean {
    const { isAnybodys, wants } = this.workOn(cell, runs);
    return (
      isAnybodys ||
      runs.some(
        (run) =>
          run.state === 'running' &&
          run.column === cell.column &&
          wants(run) &&
          !this.isMissed(cell, run, runs),
      )
    );
  }

  /** A reopened job leaves alone a cell that it would have wanted while it was done, unless the cause has been taken back. */
  private isMissed(cell: Cell, run: Run, runs: readonly Run[]): boolean {
    const { finishedIn } = run;
    if (finishedIn === undefined) return false;
    const then = new Model(
      this.changes.filter(({ version }) => version <= finishedIn),
      this.loads,
    );
    if (!then.file[cell.row]) return false;
    const last = then.cell(cell).history.at(-1);
    const stands = !last || this.cell(cell).history.some(({ version }) => version === last.version);
    return stands && then.workOn(cell, runs).wants(run);
  }

  /** Whether a cell needs work whatever jobs there are, and whether a job on its column would want some. */
  private workOn(cell: Cell, runs: readonly Run[]) {
    const { write, history } = this.cell(cell);
    const foundRight = history.findLastIndex(({ isVerdict, says }) => isVerdict && says !== 'doubt');
    const since = history.slice(foundRight + 1);
    const isReported = since.some(({ says, by }) => says === 'flag' && by !== null);
    const isSentBack = since.some(({ says, takesBack }) => says === 'doubt' && takesBack);
    const reopened = history.findLastIndex(({ says }) => says === 'reopen');
    const isReopened =
      reopened > history.findLastIndex(({ isVerdict }) => isVerdict) &&
      history.slice(0, reopened).some(({ says }) => says === 'write');
    /** A job follows up what its own tasks led to: a verdict of "wrong", or a value that a linked row took. */
    const followsUp = (id: string) =>
      since.some(
        ({ isVerdict, twinRow, jobRunIds }) => (isVerdict || twinRow !== undefined) && jobRunIds.includes(id),
      );
    const isWrongUnasked = since.some(({ isVerdict, jobRunIds }) => isVerdict && jobRunIds.length === 0);
    const isAnybodys = isReported || isSentBack || isReopened || isWrongUnasked || followsUp(STANDING);

    const isFoundWrong = since.some(({ isVerdict }) => isVerdict);
    const isCancelled = (id?: string) => runs.some((run) => run.id === id && run.state === 'cancelled');
    // Any job with validators takes over an answer to the flag of a cancelled one.
    const isLeftOver = since.some(
      ({ says, jobRunIds }, index) =>
        says === 'flag' && isCancelled(jobRunIds[0]) && since.slice(index).some(isAnswer),
    );
    const wants = ({ id, kind }: Run) => {
      const isWritten = since.some(({ says }) => says === 'write');
      if (kind === 'check') {
        const last = history.findLast(
          (said) =>
            said.isVerdict || said.says === 'write' || ((isFoundWrong || isLeftOver) && isAnswer(said)),
        );
        return !last?.isVerdict;
      }
      if (isLeftOver) return true;
      if (kind === 'fix')
        return isFoundWrong || (foundRight >= 0 ? isWritten : !!write || !since.some(isAnswer));
      return followsUp(id) || since.some(({ says, jobRunIds }) => says === 'flag' && jobRunIds[0] === id);
    };
    return { isAnybodys, wants };
  }
}
