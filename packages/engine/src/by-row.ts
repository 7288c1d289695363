export const byRow = (a: { row: number }, b: { row: number }): number => a.row - b.row;
