import {
  type Column,
  countRows,
  type FindingLists,
  markedRows,
  type Table,
  textsOf,
  valueAt,
} from '@emend/table';

export interface Score {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

/** Claiming nothing makes no false claim, and where nothing is wrong nothing is missed. */
export function score(hits: number, claims: number, errors: number): Score {
  const share = (part: number, whole: number) => (whole === 0 ? 1 : part / whole);
  return {
    precision: share(hits, claims),
    recall: share(hits, errors),
    f1: share(2 * hits, claims + errors),
  };
}

/** The wrong cells of a column, which is all that scoring needs of its truth. */
export interface ColumnErrors {
  /** Ascending. */
  readonly rows: Uint32Array;
  /** The right value of the row at this place among them. */
  rightAt(place: number): string;
}

function errorsOf(column: Column, truth: Column): ColumnErrors {
  const rightCodes = textsOf(truth).codesOf(textsOf(column));
  const rows = markedRows(column.codes.map((code, row) => Number(rightCodes[code] !== truth.codes[row])));
  return { rows, rightAt: (place) => valueAt(truth, rows[place]) };
}

/** Visits each row that both have, with its place in each. They ascend. */
function forShared(some: Uint32Array, others: Uint32Array, visit: (place: number, other: number) => void) {
  for (let place = 0, other = 0; place < some.length && other < others.length; ) {
    if (some[place] < others[other]) place++;
    else if (some[place] > others[other]) other++;
    else visit(place++, other++);
  }
}

/**
 * Compares exact strings. As in the papers, labelled rows count. `chosen` scores only the proposals that `marks` has a
 * 1 for, by column and place.
 */
export function scoreAgainst(
  errors: readonly ColumnErrors[],
  findings: readonly FindingLists[],
  marks: readonly Uint8Array[] = [],
): { detection: Score; repair: Score; chosen: Score } {
  let [wrong, flagged, found, proposed, fixed, chosen, chosenFixed] = [0, 0, 0, 0, 0, 0, 0];
  findings.forEach(({ flags, proposals }, column) => {
    const { rows, rightAt } = errors[column];
    wrong += rows.length;
    flagged += flags.length;
    proposed += proposals.length;
    chosen += marks[column] ? countRows(marks[column]) : 0;
    forShared(flags.rows, rows, () => found++);
    forShared(proposals.rows, rows, (place, error) => {
      if (proposals.afterAt(place) !== rightAt(error)) return;
      fixed++;
      if (marks[column]?.[place]) chosenFixed++;
    });
  });
  return {
    detection: score(found, flagged, wrong),
    repair: score(fixed, proposed, wrong),
    chosen: score(chosenFixed, chosen, wrong),
  };
}

/** The same against a whole table, by position. */
export function scoreFindings(
  dirty: Table,
  truth: Table,
  findings: readonly FindingLists[],
): { detection: Score; repair: Score } {
  const size = (table: Table) => `${table.rowCount} rows and ${table.columns.length} columns`;
  if (size(dirty) !== size(truth)) {
    throw new RangeError(`The table has ${size(dirty)}, but its truth has ${size(truth)}`);
  }
  const errors = dirty.columns.map((column, index) => errorsOf(column, truth.columns[index]));
  const { detection, repair } = scoreAgainst(errors, findings);
  return { detection, repair };
}
