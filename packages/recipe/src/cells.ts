import {
  type Column,
  ColumnBuilder,
  columnOf,
  type Groups,
  isBlank,
  sortByGroup,
  splitGroups,
  textsOf,
  valueAt,
  withWrites,
} from '@emend/table';
import { isChosen, type Plan } from './plan';
import type { Output } from './step-kind';

/** Why a row has no result. */
export interface Failed {
  readonly reason: string;
}

/** The same values, in other rows. */
export const recoded = (column: Column, codes: Uint32Array): Column => columnOf(textsOf(column), codes);

/** These rows, in this order. Row −1 is blank. */
export function gather(column: Column, rows: Int32Array): Column {
  const codes = new Uint32Array(rows.length);
  const blanks = [];
  for (let at = 0; at < rows.length; at++) {
    if (rows[at] < 0) blanks.push({ row: at, value: '' });
    else codes[at] = column.codes[rows[at]];
  }
  return withWrites(recoded(column, codes), blanks);
}

/** A test of whether a row's cell is blank, which reads each value once. */
export function blankTest(column: Column): (row: number) => boolean {
  const texts = textsOf(column);
  const known = new Int8Array(texts.length).fill(-1);
  return (row) => {
    const code = column.codes[row];
    if (known[code] < 0) known[code] = Number(isBlank(texts.at(code)));
    return known[code] === 1;
  };
}

/** The chosen rows, grouped where they are the same in all the columns. */
export function sameRows(columns: readonly Column[], plan: Plan): Groups {
  const [first, ...others] = columns;
  const of = new Int32Array(plan.rowCount);
  if (first) of.set(first.codes);
  if (plan.chosen) for (let row = 0; row < of.length; row++) if (!isChosen(plan, row)) of[row] = -1;
  return others.reduce<Groups>(
    (groups, column) => splitGroups(sortByGroup(groups), { of: column.codes, count: textsOf(column).length }),
    { of, count: first ? textsOf(first).length : 1 },
  );
}

interface Computation {
  readonly inputs: readonly Column[];
  /** How many columns it writes. By default, one. */
  readonly width?: number;
  /** What the first column holds in a row that is not chosen, or fails. Otherwise such a row is blank. */
  readonly kept?: Column;
  /** A value for each column written, or for the first few. The array of values is used again. */
  compute(values: readonly string[]): string | readonly string[] | Failed;
}

const UNSEEN = -1;
const FAILED = -2;

/** Works out the chosen rows' cells, once for each combination of the inputs' values. */
export function computeCells(
  plan: Plan,
  { inputs, width = 1, kept, compute }: Computation,
): Required<Omit<Output, 'merged'>> {
  const groups = sameRows(inputs, plan);
  const builders = Array.from({ length: width }, () => new ColumnBuilder({ isBrief: true }));
  let resultCount = 0;
  const add = (result: string | readonly string[]) => {
    const parts = typeof result === 'string' ? [result] : result;
    for (let at = 0; at < width; at++) builders[at].add(parts[at] ?? '');
    return resultCount++;
  };
  const texts = inputs.map(textsOf);
  const values = inputs.map(() => '');
  const resultOfGroup = new Int32Array(groups.count).fill(UNSEEN);
  const resultOfKept = new Int32Array(kept ? textsOf(kept).length : 1).fill(UNSEEN);
  const resultOfRow = new Uint32Array(plan.rowCount);
  const reasons = new Map<number, string>();
  const failures = [];

  for (let row = 0; row < plan.rowCount; row++) {
    const group = groups.of[row];
    if (group >= 0 && resultOfGroup[group] === UNSEEN) {
      for (let at = 0; at < inputs.length; at++) values[at] = texts[at].at(inputs[at].codes[row]);
      const result = compute(values);
      const hasFailed = typeof result !== 'string' && 'reason' in result;
      if (hasFailed) reasons.set(group, result.reason);
      resultOfGroup[group] = hasFailed ? FAILED : add(result);
    }
    if (group >= 0 && resultOfGroup[group] !== FAILED) {
      resultOfRow[row] = resultOfGroup[group];
      continue;
    }
    if (group >= 0) failures.push({ row, reason: reasons.get(group) as string });
    const code = kept ? kept.codes[row] : 0;
    if (resultOfKept[code] === UNSEEN) resultOfKept[code] = add(kept ? valueAt(kept, row) : '');
    resultOfRow[row] = resultOfKept[code];
  }

  const written = builders.map((builder) => {
    const results = builder.build();
    const codes = new Uint32Array(plan.rowCount);
    for (let row = 0; row < codes.length; row++) codes[row] = results.codes[resultOfRow[row]];
    return recoded(results, codes);
  });
  return { written, failures };
}

/** For a step that puts each value of one column through a function. */
export const rewriteCells = (
  plan: Plan,
  cells: Column,
  rewrite: (value: string) => string | Failed,
  into?: string,
) =>
  computeCells(plan, {
    inputs: [cells],
    kept: into === undefined ? cells : undefined,
    compute: (values) => rewrite(values[0]),
  });

/** How many cells differ from those of the rows that they came from. With no `before`, how many are filled. */
export function countChanges(before: Column | undefined, after: Column, from?: Int32Array): number {
  if (before === after) return 0;
  const [old, now] = [before && textsOf(before), textsOf(after)];
  // Most values have one outcome, so the last comparison of each is kept.
  const comparedWith = new Int32Array(now.length).fill(-2);
  const differs = new Uint8Array(now.length);
  let count = 0;
  for (let row = 0; row < after.codes.length; row++) {
    const code = after.codes[row];
    const oldCode = before?.codes[from ? from[row] : row] ?? -1;
    if (comparedWith[code] !== oldCode) {
      comparedWith[code] = oldCode;
      differs[code] = Number(now.at(code) !== (oldCode < 0 ? '' : old?.at(oldCode)));
    }
    count += differs[code];
  }
  return count;
}
