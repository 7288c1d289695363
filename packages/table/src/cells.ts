import { type Column, columnOf, isBlank, keepRows, markedRows, textsOf } from './table';
import { sameBytes } from './utf8';

// Work on cells by their bytes, with no string made for each.

/** Tells whether a row of one column and a row of another hold the same text. */
export function sameCells(a: Column, b: Column): (rowOfA: number, rowOfB: number) => boolean {
  const [codesA, codesB] = [a.codes, b.codes];
  if (textsOf(a) === textsOf(b)) return (rowOfA, rowOfB) => codesA[rowOfA] === codesB[rowOfB];
  const [[firstA, restA], [firstB, restB]] = [textsOf(a).parts(), textsOf(b).parts()];
  return (rowOfA, rowOfB) => {
    const codeA = codesA[rowOfA];
    const codeB = codesB[rowOfB];
    const partA = codeA < firstA.length ? firstA : restA;
    const partB = codeB < firstB.length ? firstB : restB;
    const placeA = partA === firstA ? codeA : codeA - firstA.length;
    const placeB = partB === firstB ? codeB : codeB - firstB.length;
    if (partA === partB) return placeA === placeB;
    const start = partA.starts[placeA];
    const length = partA.starts[placeA + 1] - start;
    return (
      length === partB.starts[placeB + 1] - partB.starts[placeB] &&
      sameBytes(partA.view, start, partB.view, partB.starts[placeB], length)
    );
  };
}

const [SPACE, LAST_ASCII] = [0x20, 0x7f];

/** Tells whether a row of a column `isBlank`. Most texts show by their first byte that they are not. */
export function blankCells(column: Column): (row: number) => boolean {
  const [{ codes }, texts] = [column, textsOf(column)];
  const [{ bytes, starts, length }] = texts.parts();
  return (row) => {
    const code = codes[row];
    const first = code < length && starts[code] < starts[code + 1] ? bytes[starts[code]] : SPACE;
    return (first <= SPACE || first > LAST_ASCII) && isBlank(texts.at(code));
  };
}

/** The numbers below `length` that pass a test, ascending. */
export function rowsWhere(length: number, test: (row: number) => unknown): Uint32Array {
  const passes = new Uint8Array(length);
  for (let row = 0; row < length; row++) if (test(row)) passes[row] = 1;
  return markedRows(passes);
}

/** `under`, with `cells` put in these rows. Of its own values, it keeps those that some row still holds. */
export function laidOver(cells: Column, rows: Uint32Array, under: Column): Column {
  const codes = new Uint32Array(under.codes.length);
  const isGiven = new Uint8Array(codes.length);
  const given = cells.codes;
  for (let place = 0; place < rows.length; place++) {
    codes[rows[place]] = given[place];
    isGiven[rows[place]] = 1;
  }
  const texts = textsOf(cells);
  const others = rowsWhere(codes.length, (row) => !isGiven[row]);
  if (others.length === 0) return columnOf(texts, codes);
  const kept = keepRows(under, others);
  const newCodes = texts.codesOf(textsOf(kept));
  const missing = rowsWhere(newCodes.length, (code) => newCodes[code] < 0);
  for (let place = 0; place < missing.length; place++) newCodes[missing[place]] = texts.length + place;
  for (let place = 0; place < others.length; place++) codes[others[place]] = newCodes[kept.codes[place]];
  return columnOf(texts.followedBy(textsOf(kept).pick(missing)), codes);
}
