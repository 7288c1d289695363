/** Rows and columns count from 0. */
export interface Place {
  readonly row: number;
  readonly column: number;
}

/** Its edges belong to it. */
export interface Area {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

/** Excel's own limits. */
export const SHEET = { rows: 1_048_576, columns: 16_384, cellLength: 32_767 };

const A = 65;

export const columnName = (column: number): string =>
  (column < 26 ? '' : columnName(Math.floor(column / 26) - 1)) + String.fromCharCode(A + (column % 26));

export const cellName = (row: number, column: number): string => `${columnName(column)}${row + 1}`;

/** Of a name such as B7. What a name such as B or 7 leaves out is -1. */
export function placeOf(name: string): Place {
  let [row, column] = [0, 0];
  for (let index = 0; index < name.length; index++) {
    const code = name.charCodeAt(index);
    if (code >= A) column = column * 26 + (code & 31);
    else if (code >= 48) row = row * 10 + code - 48;
  }
  return { row: row - 1, column: column - 1 };
}

/** Of a name such as B7, B7:C9, B:C or 7:9. */
export function areaOf(name: string): Area {
  const [from, to = from] = name.split(':').map(placeOf);
  return {
    top: Math.max(0, Math.min(from.row, to.row)),
    left: Math.max(0, Math.min(from.column, to.column)),
    bottom: to.row < 0 ? SHEET.rows - 1 : Math.max(from.row, to.row),
    right: to.column < 0 ? SHEET.columns - 1 : Math.max(from.column, to.column),
  };
}

export const areaName = ({ top, left, bottom, right }: Area): string =>
  `${cellName(top, left)}:${cellName(bottom, right)}`;

export const isWithin = ({ top, left, bottom, right }: Area, { row, column }: Place): boolean =>
  row >= top && row <= bottom && column >= left && column <= right;
