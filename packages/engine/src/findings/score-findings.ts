import { type Column, type ColumnFindings, countRows, type Table, textsOf, valueAt } from '@emend/table';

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

/** 1 for each row where the two differ. */
function differences(column: Column, truth: Column): Uint8Array {
  const [texts, rightTexts] = [textsOf(column), textsOf(truth)];
  const { codes } = column;
  const differs = new Uint8Array(codes.length);
  // For each code, the truth's code for the same text, so that a repeated value is compared once.
  const twins = new Int32Array(texts.length).fill(-1);
  for (let row = 0; row < codes.length; row++) {
    const right = truth.codes[row];
    if (twins[codes[row]] === right) continue;
    if (texts.at(codes[row]) === rightTexts.at(right)) twins[codes[row]] = right;
    else differs[row] = 1;
  }
  return differs;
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
    const wrong = differences(dirty.columns[column], truth.columns[column]);
    errors += countRows(wrong);
    flagged += flags.length;
    found += flags.placesWhere((place) => wrong[flags.rows[place]]).length;
    proposed += proposals.length;
    fixed += proposals.placesWhere(
      (place) => proposals.afterAt(place) === valueAt(truth.columns[column], proposals.rows[place]),
    ).length;
  });
  return { detection: score(found, flagged, errors), repair: score(fixed, proposed, errors) };
}
