// What reading and writing a label file agree on.

/** Names for a column of row numbers, which count from 1 as they do in the questions. */
export const ROW_NUMBER_NAMES = ['row', 'row number', 'row_number', '#'];

/** What stands in a cell in place of its right value, as the questions show it. */
export const MARKS = { wrong: '‹wrong›', unsure: '‹unsure›' } as const;
