import type { ColumnFindings } from '@emend/table';

/** A change to what one column's job found, made once all the jobs are done. */
export type Amendment = (findings: ColumnFindings) => ColumnFindings;
