import { expertise, NO_VERDICTS } from '../scores';
import type { Candidate, Knowledge, Work } from './types';

/** How a person suits a task before load and budget count. Lower steps only break ties. */
export interface Fit {
  readonly isVoucher: boolean;
  readonly isDeclared: boolean;
  readonly expertise: number;
  readonly otherColumns: number;
  readonly hourlyCost: number;
  /** The steps above as one number, comparable within a column: higher is better, and equals tie. */
  rank: number;
}

/** Everyone's fit for one task, by person; null for those who may not be asked. */
export type Fits = readonly (Fit | null)[];

const declaredFor = (person: Candidate, column: number) =>
  person.knowledge.filter(({ columns }) => columns.includes(column));
const isOpenToAll = (person: Candidate) => person.isNamed || person.knowledge.length === 0;

function coversRow(declared: readonly Knowledge[], row: number): boolean {
  for (const { rows } of declared) if (!rows || rows[row]) return true;
  return false;
}

function coversRows(declared: readonly Knowledge[], rows: readonly number[]): boolean {
  if (declared.length === 0) return false;
  for (const row of rows) if (!coversRow(declared, row)) return false;
  return true;
}

/** Whether the person may be asked about the cell at all, by sight and knowledge. */
export function mayBeAsked(person: Candidate, column: number, row: number): boolean {
  if (person.hiddenColumns.includes(column)) return false;
  return isOpenToAll(person) || coversRow(declaredFor(person, column), row);
}

function expertiseElsewhere(person: Candidate, column: number): number {
  const total = { correct: 0, judged: 0 };
  for (const [other, { correct, judged }] of person.record) {
    if (other === column) continue;
    total.correct += correct;
    total.judged += judged;
  }
  return expertise(total, false);
}

const worstFirst = (a: Fit, b: Fit) =>
  Number(b.isVoucher) - Number(a.isVoucher) ||
  a.expertise - b.expertise ||
  a.otherColumns - b.otherColumns ||
  b.hourlyCost - a.hourlyCost;

/** A person has only four possible fits in a column, so they are ranked once and shared by its tasks. */
function viewsOf(people: readonly Candidate[], column: number) {
  const views = people.map((person) => {
    const otherColumns = expertiseElsewhere(person, column);
    const fit = (isVoucher: boolean, isDeclared: boolean): Fit => ({
      isVoucher,
      isDeclared,
      expertise: expertise(person.record.get(column) ?? NO_VERDICTS, isDeclared),
      otherColumns,
      hourlyCost: person.hourlyCost,
      rank: 0,
    });
    return {
      id: person.id,
      sees: !person.hiddenColumns.includes(column),
      isOpenToAll: isOpenToAll(person),
      declared: declaredFor(person, column),
      fits: [fit(false, false), fit(false, true), fit(true, false), fit(true, true)],
    };
  });
  const ranked = views.flatMap(({ fits }) => fits).sort(worstFirst);
  for (let i = 1; i < ranked.length; i++) {
    ranked[i].rank = ranked[i - 1].rank + Math.sign(worstFirst(ranked[i], ranked[i - 1]));
  }
  return views;
}

/** The limits that hold whatever else is allocated, in the order in which they apply. */
const BARS = ['nobody', 'hidden', 'unknown', 'ownWork', 'declined'] as const;

export interface Suitability {
  /** By task. */
  readonly fits: readonly Fits[];
  /** By task: why it has no fit, if it has none. */
  readonly bars: readonly (typeof BARS)[number][];
}

export function assess(work: readonly Work[], people: readonly Candidate[]): Suitability {
  const columns = new Map<number, ReturnType<typeof viewsOf>>();
  const bars: (typeof BARS)[number][] = [];
  const fits = work.map(({ column, rows, authors, declined, vouchers }) => {
    const views = columns.get(column) ?? viewsOf(people, column);
    columns.set(column, views);
    let furthest = 0;
    const bar = (stage: number) => {
      furthest = Math.max(furthest, stage);
      return null;
    };
    const row = views.map((view) => {
      if (!view.sees) return bar(1);
      const isDeclared = coversRows(view.declared, rows);
      if (!isDeclared && !view.isOpenToAll) return bar(2);
      if (authors?.includes(view.id)) return bar(3);
      if (declined?.includes(view.id)) return bar(4);
      return view.fits[(vouchers?.includes(view.id) ? 2 : 0) + (isDeclared ? 1 : 0)];
    });
    bars.push(BARS[furthest]);
    return row;
  });
  return { fits, bars };
}
