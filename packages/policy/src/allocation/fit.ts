import { expertise, NO_VERDICTS } from '../scores';
import { declaredFor, declaredTasks, isOpenToAll } from './knowledge';
import type { Candidate, Work } from './types';

/** What counts for a person in a column before load does. Later fields only break ties. */
export interface Merit {
  readonly expertise: number;
  readonly otherColumns: number;
  readonly hourlyCost: number;
}

/** With less, a specialist who was unlucky elsewhere would never be tried in their own column. */
const MIN_VERDICTS_ELSEWHERE = 30;

function meritOf(person: Candidate, column: number, isDeclared: boolean): Merit {
  const elsewhere = { correct: 0, judged: 0 };
  for (const [other, standing] of person.record) {
    if (other === column) continue;
    const { correct, judged } = standing.own ?? standing;
    elsewhere.correct += correct;
    elsewhere.judged += judged;
  }
  return {
    expertise: expertise(person.record.get(column) ?? NO_VERDICTS, isDeclared),
    // Only a poor record counts. A good one would draw a specialist away from their column, and use up their capacity.
    otherColumns: Math.min(
      expertise(NO_VERDICTS, false),
      expertise(elsewhere.judged < MIN_VERDICTS_ELSEWHERE ? NO_VERDICTS : elsewhere, false),
    ),
    hourlyCost: person.hourlyCost,
  };
}

const worstFirst = (a: Merit, b: Merit) =>
  a.expertise - b.expertise || a.otherColumns - b.otherColumns || b.hourlyCost - a.hourlyCost;

export const UNFIT = 0;
/** The top bit of a rank, which those involved lack, so that they come after everyone else. */
export const INDEPENDENT = 0x8000;
/** Each person takes two ranks in a column: with and without a declaration. */
const MAX_PEOPLE = INDEPENDENT / 2 - 1;

/** The tasks of one column, with their rows in one flat list, and the ranks that people can have there. */
interface Column {
  readonly index: number;
  readonly tasks: number[];
  readonly rows: number[];
  readonly ends: number[];
  /** By rank, from 1. */
  readonly merits: readonly Merit[];
  /** Best first. */
  readonly ladder: { readonly person: number; readonly rank: number }[];
}

function columnsOf(work: readonly Work[], people: readonly Candidate[]) {
  const columns = new Map<number, Column>();
  const columnOf = work.map(({ column: index, rows }, task) => {
    let column = columns.get(index);
    if (!column) {
      const merits = people.flatMap((person) => [
        meritOf(person, index, false),
        meritOf(person, index, true),
      ]);
      column = { index, tasks: [], rows: [], ends: [], merits: merits.sort(worstFirst), ladder: [] };
      columns.set(index, column);
    }
    column.tasks.push(task);
    for (const row of rows) column.rows.push(row);
    column.ends.push(column.rows.length);
    return column;
  });
  return { columns: [...columns.values()], columnOf };
}

/** Writes one person's rank for each of the column's tasks, and returns the ranks that they can have. */
function rankColumn(
  person: Candidate,
  { index, tasks, rows, ends, merits }: Column,
  ranks: Uint16Array,
): number[] {
  if (person.hiddenColumns.includes(index)) return [];
  const rankOf = (merit: Merit) =>
    INDEPENDENT + 1 + merits.findIndex((step) => worstFirst(step, merit) === 0);
  const declared = declaredFor(person, index);
  const plain = isOpenToAll(person) ? rankOf(meritOf(person, index, false)) : UNFIT;
  const raised = declared.length > 0 ? rankOf(meritOf(person, index, true)) : plain;
  if (raised === UNFIT) return [];
  const isDeclared = declaredTasks(declared, rows, ends);
  for (let i = 0; i < tasks.length; i++) ranks[tasks[i]] = plain + isDeclared[i] * (raised - plain);
  return plain === UNFIT || plain === raised ? [raised] : [raised, plain];
}

/** How well each person suits each task. Four bytes a pair. */
export class Fits {
  /** By person, then task: higher is better, and equals tie. */
  readonly ranks: Uint16Array[];
  /** Those who fit each task, best first, from `starts[task]` up to `starts[task + 1]`. */
  readonly takers: Uint16Array;
  readonly starts: Int32Array;
  private readonly columnOf: Column[];

  constructor(work: readonly Work[], people: readonly Candidate[]) {
    if (people.length > MAX_PEOPLE)
      throw new RangeError(`Work can be shared among ${MAX_PEOPLE} people at most.`);
    // An odd number of cache lines apart, or everyone's rank for one task would compete for the same slot.
    const stride = (Math.ceil(work.length / 32) | 1) * 32;
    const all = new Uint16Array(stride * people.length);
    this.ranks = people.map((_, person) => all.subarray(person * stride, person * stride + work.length));
    this.takers = new Uint16Array(work.length * people.length);
    this.starts = new Int32Array(work.length + 1);
    const { columns, columnOf } = columnsOf(work, people);
    this.columnOf = columnOf;
    people.forEach((candidate, person) => {
      for (const column of columns) {
        for (const rank of rankColumn(candidate, column, this.ranks[person]))
          column.ladder.push({ person, rank });
      }
    });
    for (const { ladder } of columns) ladder.sort((a, b) => b.rank - a.rank);

    const ranksOf = new Map(people.map(({ id }, person) => [id, this.ranks[person]]));
    const keepBits = (task: number, ids: readonly string[], bits: number) => {
      for (const id of ids) {
        const own = ranksOf.get(id);
        if (own) own[task] &= bits;
      }
    };
    work.forEach(({ authors, declined, involved }, task) => {
      if (authors) keepBits(task, authors, UNFIT);
      if (declined) keepBits(task, declined, UNFIT);
      if (involved) keepBits(task, involved, ~INDEPENDENT);
      const end = this.listTakers(task, this.starts[task], 0);
      this.starts[task + 1] = involved?.length ? this.listTakers(task, end, INDEPENDENT) : end;
    });
  }

  merit(task: number, rank: number): Merit {
    return this.columnOf[task].merits[(rank & ~INDEPENDENT) - 1];
  }

  private listTakers(task: number, start: number, demotion: number): number {
    const { ranks, takers } = this;
    const { ladder } = this.columnOf[task];
    let end = start;
    for (let i = 0; i < ladder.length; i++) {
      const { person, rank } = ladder[i];
      // Written always and kept only if the ranks are equal, again to spare a branch.
      takers[end] = person;
      end += ((ranks[person][task] ^ (rank - demotion)) - 1) >>> 31;
    }
    return end;
  }
}
