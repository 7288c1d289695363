import { expertise, NO_VERDICTS } from '../scores';
import type { Candidate, Knowledge, Obstacle, Work } from './types';

const declaredFor = (person: Candidate, column: number) =>
  person.knowledge.filter(({ columns }) => columns.includes(column));
const isOpenToAll = (person: Candidate) => person.isNamed || person.knowledge.length === 0;

function coversRow(declared: readonly Knowledge[], row: number): boolean {
  for (const { rows } of declared) if (!rows || rows[row]) return true;
  return false;
}

export function hasDeclared(person: Candidate, { column, rows }: Work): boolean {
  const declared = declaredFor(person, column);
  return declared.length > 0 && rows.every((row) => coversRow(declared, row));
}

/** Whether the person may be asked about the cell at all, by sight and knowledge. */
export function mayBeAsked(person: Candidate, column: number, row: number): boolean {
  if (person.hiddenColumns.includes(column)) return false;
  return isOpenToAll(person) || coversRow(declaredFor(person, column), row);
}

/** Whether the person sees and knows the task, whatever their part in its history. */
const knows = (person: Candidate, task: Work) => isOpenToAll(person) || hasDeclared(person, task);

/** Why a task fits nobody. */
export function barTo(task: Work, people: readonly Candidate[]): Obstacle {
  if (people.length === 0) return 'nobody';
  const seeing = people.filter(({ hiddenColumns }) => !hiddenColumns.includes(task.column));
  if (seeing.length === 0) return 'hidden';
  const knowing = seeing.filter((person) => knows(person, task));
  if (knowing.length === 0) return 'unknown';
  return knowing.every(({ id }) => task.authors?.includes(id)) ? 'ownWork' : 'declined';
}

/** What counts for a person in a column before load does. Later fields only break ties. */
export interface Merit {
  readonly expertise: number;
  readonly otherColumns: number;
  readonly hourlyCost: number;
}

/** With less, whoever has an early success is tried on every column first, and the specialists stay hidden. */
const MIN_VERDICTS_ELSEWHERE = 30;

function meritOf(person: Candidate, column: number, isDeclared: boolean): Merit {
  const elsewhere = { correct: 0, judged: 0 };
  for (const [other, { correct, judged }] of person.record) {
    if (other === column) continue;
    elsewhere.correct += correct;
    elsewhere.judged += judged;
  }
  return {
    expertise: expertise(person.record.get(column) ?? NO_VERDICTS, isDeclared),
    otherColumns: expertise(elsewhere.judged < MIN_VERDICTS_ELSEWHERE ? NO_VERDICTS : elsewhere, false),
    hourlyCost: person.hourlyCost,
  };
}

const worstFirst = (a: Merit, b: Merit) =>
  a.expertise - b.expertise || a.otherColumns - b.otherColumns || b.hourlyCost - a.hourlyCost;

export const UNFIT = 0;
/** The top bit of a rank, which vouchers lack, so that they come after everyone else. */
export const INDEPENDENT = 0x8000;
/** Each person takes two ranks in a column: with and without a declaration. */
const MAX_PEOPLE = INDEPENDENT / 2 - 1;

/** How well each person suits each task, as a rank: higher is better, and equals tie. Two bytes a pair. */
export class Fits {
  /** By person, then task: every pass then reads memory in order. */
  readonly ranks: readonly Uint16Array[];
  /** By task: its column's merits, worst first. */
  private readonly ladders: (readonly Merit[])[];

  constructor(work: readonly Work[], people: readonly Candidate[]) {
    if (people.length > MAX_PEOPLE)
      throw new RangeError(`Work can be shared among ${MAX_PEOPLE} people at most.`);
    this.ranks = people.map(() => new Uint16Array(work.length));
    this.ladders = new Array(work.length);
    const columns = new Map<number, number[]>();
    work.forEach(({ column }, task) => {
      if (!columns.get(column)?.push(task)) columns.set(column, [task]);
    });
    for (const [column, tasks] of columns) this.rankColumn(column, tasks, work, people);

    const ranksOf = new Map(people.map(({ id }, person) => [id, this.ranks[person]]));
    const mask = (task: number, ids: readonly string[] | undefined, bits: number) => {
      for (const id of ids ?? []) {
        const ranks = ranksOf.get(id);
        if (ranks) ranks[task] &= bits;
      }
    };
    work.forEach(({ authors, declined, vouchers }, task) => {
      mask(task, authors, UNFIT);
      mask(task, declined, UNFIT);
      mask(task, vouchers, ~INDEPENDENT);
    });
  }

  merit(task: number, rank: number): Merit {
    return this.ladders[task][(rank & ~INDEPENDENT) - 1];
  }

  private rankColumn(column: number, tasks: number[], work: readonly Work[], people: readonly Candidate[]) {
    const merits = people.map((person) => [meritOf(person, column, false), meritOf(person, column, true)]);
    const ladder = merits.flat().sort(worstFirst);
    for (const task of tasks) this.ladders[task] = ladder;
    const rankOf = (merit: Merit) =>
      INDEPENDENT + 1 + ladder.findIndex((step) => worstFirst(step, merit) === 0);
    // One flat list, since following a pointer for each task and person costs more than all the rest.
    const rows: number[] = [];
    const ends = tasks.map((task) => {
      for (const row of work[task].rows) rows.push(row);
      return rows.length;
    });
    people.forEach((person, at) => {
      if (person.hiddenColumns.includes(column)) return;
      const declared = declaredFor(person, column);
      const plain = isOpenToAll(person) ? rankOf(merits[at][0]) : UNFIT;
      const raised = declared.length > 0 ? rankOf(merits[at][1]) : plain;
      const ranks = this.ranks[at];
      for (let i = 0, next = 0; i < tasks.length; next = ends[i++]) {
        while (next < ends[i] && coversRow(declared, rows[next])) next++;
        ranks[tasks[i]] = next === ends[i] ? raised : plain;
      }
    });
  }
}
