import { randomUUID } from 'node:crypto';
import type { Random } from '@emend/table';
import type { SignedInContext } from '../../platform/use-case';
import { importForTeam, settle, type TestAnswers } from '../test-jobs';
import type { TestTable } from '../test-table';
import { type Cell, type Change, type JobKind, Model, type Run, STANDING, type Statement } from './model';

export const HEADER = ['Id', 'Town', 'Code'];
export const ROWS = [0, 1, 2, 3];
export const COLUMNS = [1, 2];
export const VALUES = ['a', 'b', 'c', ''];

const FIRST_FILE = [
  ['1', 'a', 'a'],
  ['2', 'a', ''],
  ['3', 'b', 'b'],
  ['4', '', 'c'],
];
export const PEOPLE = {
  Dee: ['dataUser'],
  Sam: ['curator'],
  Kim: ['curator', 'validator'],
  Val: ['validator'],
} as const;

const inEachColumn = <Finding>(findings: Finding[]) => [[], findings, findings];
const PROGRAMS: TestAnswers = {
  raha: inEachColumn([{ row: 0 }, { row: 2 }, { row: 3 }]),
  baran: inEachColumn([0, 2].map((row) => ({ row, after: 'p' }))),
};

/** A real table with its people and jobs, and the model that follows what they do. */
export class Team {
  readonly model = new Model();
  readonly jobs: { id: string; kind: JobKind; column: number }[] = [];
  readonly suspended = new Set<string>();
  readonly deactivated = new Set<string>();
  /** The ledger has been read up to here. */
  private version = 1;
  /** By run. */
  private readonly finishedIn = new Map<string, number>();

  private constructor(
    readonly admin: TestTable,
    readonly people: ReadonlyMap<string, TestTable>,
    readonly random: Random,
  ) {
    this.model.add({ version: 1, by: null, statements: [], file: FIRST_FILE });
  }

  static async start(ada: SignedInContext, random: Random): Promise<Team> {
    const admin = await importForTeam(ada, [HEADER, ...FIRST_FILE], { name: randomUUID() });
    const people = new Map<string, TestTable>();
    for (const [name, roles] of Object.entries(PEOPLE)) people.set(name, await admin.join(name, ...roles));
    const team = new Team(admin, people, random);
    await team.runMethod();
    return team;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.random() * items.length)];
  }

  get cells(): Cell[] {
    return ROWS.flatMap((row) => (this.model.file[row] ? COLUMNS.map((column) => ({ row, column })) : []));
  }

  isOut(name: string): boolean {
    return this.suspended.has(name) || this.deactivated.has(name);
  }

  /** Somebody who can work in this role, or else the admin. */
  someone(role: 'dataUser' | 'curator' | 'validator'): TestTable {
    const names = Object.entries(PEOPLE).flatMap(([name, roles]) =>
      roles.some((held) => held === role) && !this.isOut(name) ? name : [],
    );
    return this.people.get(this.pick([...names, ...names, 'Ada'])) ?? this.admin;
  }

  /** The table's own method proposes a value for two rows. */
  async runMethod(): Promise<void> {
    const rows = [1, 2].filter((row) => this.model.file[row]);
    await this.admin.propose(inEachColumn(rows.map((row) => ({ row, after: 'm' }))));
  }

  async runs(): Promise<Run[]> {
    const runs = await this.admin.person.db.jobRun.findMany({
      where: { jobId: { in: this.jobs.map(({ id }) => id) } },
      orderBy: { id: 'asc' },
    });
    for (const { id, state } of runs) if (state === 'done') this.finishedIn.set(id, this.version);
    return runs.map(
      ({ id, jobId, state }) =>
        ({
          ...this.jobs.find((job) => job.id === jobId),
          id,
          state,
          finishedIn: this.finishedIn.get(id),
        }) as Run,
    );
  }

  /**
   * Tells the model what people did, and lets the jobs come to rest. The model does not foresee programs' flags, the
   * values that linked rows share, the labels that make way for one another, or in which job's task an answer was
   * given, so it takes just those from the ledger.
   */
  async record(changes: readonly Change[]): Promise<void> {
    const { person, tableId, columnIds } = this.admin;
    await settle(this.admin, PROGRAMS);
    const changesets = await person.db.changeset.findMany({
      where: { tableId, version: { gt: this.version } },
      orderBy: { version: 'asc' },
    });
    for (const { version, kind: changeKind, jobRunIds, undoes } of changesets) {
      const decisions = await person.db.decision.findMany({ where: { tableId, version } });
      const repairs = await person.db.repair.findMany({
        where: { tableId, version, twinRow: { not: null } },
      });
      const change = changes.find((made) => made.version === version) ?? {
        version,
        by: null,
        statements: [],
      };
      const automatic = decisions.flatMap(
        ({ columnId, row, kind, value, withdraws, isAutomatic }): Statement[] => {
          const cell = { row, column: columnIds.indexOf(columnId), value };
          if (kind === 'flagged' && changeKind === 'program') return [{ ...cell, says: 'flag' }];
          if (kind === 'withdrawn') return [{ ...cell, says: 'nothing', takesBack: withdraws }];
          const twinRow = repairs.find(
            (repair) => repair.columnId === columnId && repair.row === row,
          )?.twinRow;
          return typeof twinRow === 'number' ? [{ ...cell, says: 'write', twinRow, isAutomatic }] : [];
        },
      );
      this.model.add({
        retracts: undoes ?? undefined,
        ...change,
        jobRunIds: jobRunIds.map((id) => (id === this.admin.datasetId ? STANDING : id)),
        statements: [...change.statements, ...automatic],
      });
      this.version = version;
    }
  }
}
