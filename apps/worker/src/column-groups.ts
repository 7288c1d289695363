import type { LearningInput } from '@emend/core/worker';
import { type Column, groupBy, type LabelledRow, type Table } from '@emend/table';
import { sharedWords } from '@emend/table/shared-memory';

type Visibility = Pick<LearningInput['table']['columns'][number], 'hiddenFrom'>;

/** Columns that the same people can see, and all that a program may read while it works on them. */
export interface ColumnGroup extends Visibility {
  /** Tells it apart from the table's other groups. */
  readonly key: string;
  /** By position. */
  readonly isOwn: readonly boolean[];
  readonly mayRead: readonly boolean[];
}

/**
 * A program's reasons, patterns and proposals can quote any cell it has read. So it works on each group in
 * turn, and reads only columns that all its readers see. With nothing hidden there is just one.
 */
export function columnGroupsOf(columns: readonly Visibility[]): ColumnGroup[] {
  return [...groupBy(columns, ({ hiddenFrom }) => `${hiddenFrom}`).values()].map((own) => {
    const mayRead = columns.map(({ hiddenFrom }) =>
      hiddenFrom.every((one) => own[0].hiddenFrom.includes(one)),
    );
    return {
      key: mayRead.map(Number).join(''),
      hiddenFrom: own[0].hiddenFrom,
      isOwn: columns.map((column) => own.includes(column)),
      mayRead,
    };
  });
}

export const blankColumn = (rowCount: number): Column => ({ values: [''], codes: sharedWords(rowCount) });

export const headerFor = ({ mayRead }: Pick<ColumnGroup, 'mayRead'>, header: readonly string[]): string[] =>
  header.map((name, position) => (mayRead[position] ? name : ''));

/** Blank rather than left out, as factors and groups know columns by position. */
export function tableFor({ mayRead }: ColumnGroup, table: Table): Table {
  const blank = blankColumn(mayRead.includes(false) ? table.rowCount : 0);
  return {
    ...table,
    header: headerFor({ mayRead }, table.header),
    columns: table.columns.map((column, position) => (mayRead[position] ? column : blank)),
  };
}

export const labelsFor = ({ mayRead }: ColumnGroup, labels: readonly LabelledRow[]): LabelledRow[] =>
  labels.map((label) => ({
    ...label,
    cells: label.cells.map((cell, position) => (mayRead[position] ? cell : { kind: 'unsure' })),
  }));

/** For each column, what `work` made of it for that column's own group. */
export async function byColumnGroup<Result>(
  groups: readonly ColumnGroup[],
  work: (group: ColumnGroup) => Promise<readonly Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const group of groups) {
    for (const [position, result] of (await work(group)).entries()) {
      if (group.isOwn[position]) results[position] = result;
    }
  }
  return results;
}
