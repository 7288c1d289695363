import { type ColumnFindings, type Table, valueAt } from '@emend/table';

export interface Score {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

/** Claiming nothing makes no false claim, and where nothing is wrong nothing is missed. */
function score(hits: number, claims: number, errors: number): Score {
  const share = (part: number, whole: number) => (whole === 0 ? 1 : part / whole);
  return {
    precision: share(hits, claims),
    recall: share(hits, errors),
    f1: share(2 * hits, claims + errors),
  };
}

/** Compares exact strings, by position. As in the papers, labelled rows count. */
export function scoreFindings(
  dirty: Table,
  truth: Table,
  findings: readonly ColumnFindings[],
): { detection: Score; repair: Score } {
  const size = (table: Table) => `${table.rowCount} rows and ${table.columns.length} columns`;
  if (size(dirty) !== size(truth)) {
    throw new RangeError(`The table has ${size(dirty)}, but its truth has ${size(truth)}`);
  }
  let [errors, flagged, found, proposed, fixed] = [0, 0, 0, 0, 0];
  findings.forEach(({ flags, proposals }, column) => {
    const right = (row: number) => valueAt(truth.columns[column], row);
    const isWrong = (row: number) => valueAt(dirty.columns[column], row) !== right(row);
    for (let row = 0; row < dirty.rowCount; row++) if (isWrong(row)) errors++;
    flagged += flags.length;
    found += flags.filter(({ row }) => isWrong(row)).length;
    proposed += proposals.length;
    fixed += proposals.filter(({ row, after }) => after === right(row)).length;
  });
  return { detection: score(found, flagged, errors), repair: score(fixed, proposed, errors) };
}
