import type { CellLabel } from '@emend/table';
import * as useCases from '../../use-cases';
import { ANYONE, cellsOf, named, openTasks, startTestJob } from '../test-jobs';
import type { TestTable } from '../test-table';
import type { Cell, Change, Statement } from './model';
import { COLUMNS, HEADER, type Team, VALUES } from './team';

/** What an action did, in words and for the model. Null if there was nothing of its kind to do. */
export type Done = { readonly words: string; readonly changes?: Change[] } | null;

const nameOf = ({ person }: TestTable) => person.actor.name;
const place = ({ row, column }: Cell) => `${column}/${row}`;

function did(who: TestTable, words: string, version: number, statements: Statement[] = [], more = {}): Done {
  return {
    words: `v${version} ${nameOf(who)} ${words}`,
    changes: [{ version, by: nameOf(who), statements, ...more }],
  };
}

const gives = (cell: Cell, value: string): Statement => ({ ...cell, value, says: 'write' });

async function edit(team: Team, who = team.someone('curator'), cell = team.pick(team.cells)) {
  const value = team.pick(VALUES);
  const { version } = await who.set(cell.row, cell.column, value);
  return did(who, `sets ${place(cell)} to “${value}”`, version, [gives(cell, value)]);
}

async function validate(team: Team, who = team.someone('validator'), cell = team.pick(team.cells)) {
  const { subject } = await who.cell(cell.row, cell.column);
  if (subject.isOwnWork) return null;
  const { value, write } = team.model.cell(cell);
  const [chosen] = subject.newValues;
  const answer = team.pick(
    chosen === undefined
      ? (['right', 'wrong'] as const)
      : (['accept', 'accept', 'sendBack', 'overturn'] as const),
  );
  const { version } = await who.judge(cell.row, cell.column, answer, { chosen });
  const says = answer === 'wrong' || answer === 'sendBack' ? 'doubt' : 'keep';
  const statement: Statement =
    answer === 'accept'
      ? gives(cell, chosen)
      : subject.kind === 'repair'
        ? { ...cell, says, value: subject.oldValue, takesBack: [write?.version as number] }
        : { ...cell, says, value };
  const wrongValues = [
    ...(answer === 'right' || answer === 'overturn' ? [] : [subject.oldValue]),
    ...(subject.kind === 'repair' && answer !== 'accept' ? [value] : []),
  ];
  return did(who, `judges ${place(cell)}: ${answer}`, version, [
    { ...statement, isVerdict: true, wrongValues },
  ]);
}

/** The holder of a task does one of its cells. */
const inTask = (kind: 'repair' | 'validate', work: typeof validate) => async (team: Team) => {
  const tasks = (await openTasks(team.admin)).filter(
    (task) => task.kind === kind && team.people.has(task.holder),
  );
  const task = team.pick(tasks);
  return task
    ? work(team, team.people.get(task.holder), { column: task.column, row: team.pick(task.rows) })
    : null;
};

export async function undo(team: Team, target: Change): Promise<Done> {
  const own = target.by !== null && !team.isOut(target.by) && team.people.get(target.by);
  const who = own || team.admin;
  const { version } = await (target.retracts ? who.redo(target.retracts) : who.undo(target.version));
  return did(who, target.retracts ? `redoes v${target.retracts}` : `undoes v${target.version}`, version, [], {
    retracts: target.version,
  });
}

async function changeJob(team: Team, from: string[], to: 'running' | 'paused' | 'cancelled' | 'rerun') {
  const { person } = team.admin;
  const job = team.pick(team.jobs);
  if (!job || !from.includes((await useCases.getJob(person, { jobId: job.id })).run.state)) return null;
  const jobId = job.id;
  await (to === 'rerun'
    ? useCases.rerunJob(person, { jobId })
    : useCases.setJobState(person, { jobId, state: to }));
  return { words: `job ${team.jobs.indexOf(job)}: ${to}` };
}

function toggle(names: Set<string>, name: string): boolean {
  if (!names.delete(name)) names.add(name);
  return names.has(name);
}

const MAX_JOBS = 3;

export const ACTIONS: Record<string, (team: Team) => Promise<Done>> = {
  edit,
  validate,
  repair: inTask('repair', edit),
  validateInTask: inTask('validate', validate),

  async label(team) {
    const [who, { row }] = [team.someone('curator'), team.pick(team.cells)];
    const labels = COLUMNS.map(() =>
      team.pick<CellLabel>([{ kind: 'right' }, { kind: 'unsure' }, { kind: 'corrected', value: 'l' }]),
    );
    const { version } = await who.label(row, [{ kind: 'unsure' }, ...labels]);
    const statements = COLUMNS.flatMap((column, index) => {
      const [cell, { kind }] = [{ row, column }, labels[index]];
      return kind === 'unsure'
        ? []
        : gives(cell, kind === 'right' ? (team.model.imported(cell) as string) : 'l');
    });
    return did(who, `labels row ${row}: ${labels.map(({ kind }) => kind)}`, version, statements);
  },

  async review(team) {
    const who = team.someone('curator');
    const { runId, items } = await useCases.listOpenProposals(who.person, {
      tableId: who.tableId,
      limit: 100,
    });
    if (items.length === 0) return null;
    const { row, columnId, pattern, after } = team.pick(items);
    const cell = { row, column: who.columnIds.indexOf(columnId) };
    const verdict = team.pick(['accept', 'accept', 'reject'] as const);
    const { version } = await who.decide(verdict, runId as string, cell.column, { pattern, only: [row] });
    const statements = verdict === 'accept' ? [gives(cell, after)] : [];
    return did(who, `${verdict}s “${after}” for ${place(cell)}`, version, statements);
  },

  async report(team) {
    const [who, cell] = [team.someone('dataUser'), team.pick(team.cells)];
    if ((await who.cell(cell.row, cell.column)).hasReported) return null;
    const { version } = await who.report(cell.row, cell.column);
    return did(who, `reports ${place(cell)}`, version, [
      { ...cell, says: 'flag', value: team.model.cell(cell).value },
    ]);
  },

  async link(team) {
    const who = team.someone('curator');
    const rows: [number, number] = [team.pick(team.cells).row, team.pick(team.cells).row];
    if (rows[0] === rows[1]) return null;
    const answer = team.pick(['same', 'different'] as const);
    const { version } = await useCases.answerPair(who.person, { ...(await who.write()), rows, answer });
    return did(who, `calls rows ${rows} ${answer}`, version);
  },

  /** The next file changes one cell, and may lack the last row. */
  async load(team) {
    const changed = team.pick(team.cells);
    const file = [...team.model.file].map((cells, row) =>
      row === changed.row && cells ? cells.with(changed.column, team.pick(VALUES)) : cells,
    );
    file[3] = team.random() < 0.3 ? null : (file[3] ?? ['4', '', 'c']);
    const rows = file.flatMap((cells) => (cells ? [[...cells]] : []));
    const { version } = await team.admin.reload([HEADER, ...rows], { repeatsJobs: false });
    return did(team.admin, `loads ${JSON.stringify(rows)}`, version, [], { file });
  },

  async undo(team) {
    const targets = team.model.standing().filter(({ by, retracts }) => by !== null && retracts === undefined);
    return targets.length > 0 ? undo(team, team.pick(targets.slice(-6))) : null;
  },

  async redo(team) {
    const { changes } = team.model;
    const isUndo = ({ retracts }: Change) =>
      changes.some((original) => original.version === retracts && original.retracts === undefined);
    const targets = team.model.standing().filter((change) => change.by !== null && isUndo(change));
    return targets.length > 0 ? undo(team, team.pick(targets.slice(-3))) : null;
  },

  async startJob(team) {
    if (team.jobs.length === MAX_JOBS) return null;
    const [kind, column] = [team.pick(['check', 'fix', 'find', 'find'] as const), team.pick(COLUMNS)];
    const programs = kind === 'find' ? team.pick([[], ['baran']]) : [];
    const id = await startTestJob(team.admin, {
      cells: [cellsOf(team.admin, [column])],
      detectors: kind === 'find' ? named('raha') : [],
      repairers: kind === 'check' ? [] : [...named(...programs), ...ANYONE],
      validators: ANYONE,
    });
    team.jobs.push({ id, kind, column });
    return { words: `job ${team.jobs.length - 1} starts: ${kind} column ${column} ${programs}` };
  },
  pause: (team) => changeJob(team, ['running'], 'paused'),
  resume: (team) => changeJob(team, ['paused'], 'running'),
  cancel: (team) => changeJob(team, ['running', 'paused'], 'cancelled'),
  rerun: (team) => changeJob(team, ['cancelled', 'done'], 'rerun'),

  /** Or reinstates. Only somebody who has done some work can be named. */
  async suspend(team) {
    const { person, tableId } = team.admin;
    const name = team.pick([...team.suspended, ...team.suspended, ...team.people.keys()]);
    const factor = await person.db.factor.findFirst({ where: { tableId, name } });
    if (!factor) return null;
    const isSuspended = toggle(team.suspended, name);
    await useCases.suspendSource(person, { factorId: factor.id, isSuspended });
    return { words: `${name} is ${isSuspended ? 'suspended' : 'reinstated'}` };
  },

  /** Or reactivates. */
  async deactivate(team) {
    const name = team.pick([...team.deactivated, ...team.deactivated, ...team.people.keys()]);
    const isActive = !toggle(team.deactivated, name);
    await useCases.setAccess(team.admin.person, {
      userId: team.people.get(name)?.person.actor.id as string,
      isActive,
    });
    return { words: `${name} is ${isActive ? 'reactivated' : 'deactivated'}` };
  },
};
