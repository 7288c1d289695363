import { type Random, sampleIndexes, type Table } from '@emend/table';

/** Rows looked at for each choice, so that its cost does not grow with the number of errors. */
const SHORTLIST_ROWS = 120;

function includes(sorted: Uint32Array, row: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < row) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === row;
}

/** For each column, its flagged rows within one sample of rows, to which every column contributes alike. */
export function shortlist(
  flagged: readonly Uint32Array[],
  taken: ReadonlySet<number>,
  random: Random,
): number[][] {
  const quota = Math.ceil(SHORTLIST_ROWS / Math.max(1, flagged.filter((rows) => rows.length > 0).length));
  const sample = flagged.flatMap((rows) =>
    sampleIndexes(rows.length, quota + taken.size, random)
      .map((index) => rows[index])
      .filter((row) => !taken.has(row))
      .slice(0, quota),
  );
  const distinct = [...new Set(sample)];
  return flagged.map((rows) => distinct.filter((row) => includes(rows, row)));
}

/** One column's shortlisted cells, with the confidence of each one's repair. */
export interface Backlog {
  readonly rows: readonly number[];
  readonly confidences: readonly number[];
  /** In the whole column. */
  readonly flaggedCount: number;
  /** The cells labelled wrong so far. */
  readonly lessonCount: number;
}

/** A repair this sure counts as made. */
const SETTLED = 0.7;
const MIN_CELLS_PER_LESSON = 2;

/** None where so few are left, after so many labels, that another would mend little but its own cell. */
function uncorrected({ rows, confidences, flaggedCount, lessonCount }: Backlog): number[] {
  const open = rows.filter((_, index) => confidences[index] < SETTLED);
  const inWholeColumn = (open.length / rows.length) * (flaggedCount - lessonCount);
  return inWholeColumn >= MIN_CELLS_PER_LESSON * lessonCount ? open : [];
}

/**
 * Baran's sampler (Mahdavi and Abedjan, PVLDB 13(11), 2020): takes the row whose uncorrected cells lie in the
 * columns with most left to correct and hold the commonest values there, ties at random. It gives fewer than
 * `count` when nothing is left. Departures: it looks at a shortlist, a doubtful repair counts as none,
 * and it leaves a column once labels stop paying there.
 */
export function sampleByErrors(
  table: Table,
  backlogs: readonly Backlog[],
  count: number,
  random: Random,
): number[] {
  let open = backlogs.map(uncorrected);
  const chosen: number[] = [];
  while (chosen.length < count) {
    const logScores = new Map<number, number>();
    open.forEach((rows, column) => {
      const { codes } = table.columns[column];
      const sameValue = new Map<number, number>();
      for (const row of rows) sameValue.set(codes[row], (sameValue.get(codes[row]) ?? 0) + 1);
      for (const row of rows) {
        const shares =
          rows.length / backlogs[column].rows.length + (sameValue.get(codes[row]) ?? 0) / rows.length;
        logScores.set(row, (logScores.get(row) ?? 0) + shares);
      }
    });
    if (logScores.size === 0) break;
    const highest = Math.max(...logScores.values());
    const tied = [...logScores.keys()].filter((row) => logScores.get(row) === highest);
    const best = tied[Math.floor(random() * tied.length)];
    chosen.push(best);
    // Its label will speak for the cells with the same values, so the next row should differ.
    open = open.map((rows, column) => {
      const { codes } = table.columns[column];
      return rows.includes(best) ? rows.filter((row) => codes[row] !== codes[best]) : rows;
    });
  }
  return chosen;
}
