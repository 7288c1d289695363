import { type Column, type ColumnFindings, valueAt } from '@emend/table';
import { type ColumnMode, MODE_ALLOWS } from '@emend/values';
import { type ColumnLabel, labelsByColumn } from '../labels/column-labels';
import type { Method } from '../method';

function keepToMode(
  findings: ColumnFindings,
  mode: ColumnMode,
  column: Column,
  labels: readonly ColumnLabel[],
): ColumnFindings {
  const labelOf = new Map(labels.map((label) => [label.row, label]));
  const { flags, proposals } = findings;
  const isAllowed = (row: number, place: number) => {
    const proposal =
      place < 0
        ? undefined
        : { after: proposals.afterAt(place), isTidying: proposals.kindAt(place).isTidying };
    const isLabel = proposal && proposal.after === labelOf.get(row)?.correction;
    return isLabel || MODE_ALLOWS[mode](valueAt(column, row), proposal);
  };
  let addedErrors = 0;
  const keptFlags = flags.where((place) => {
    const [row, proposed] = [flags.rows[place], proposals.placeOf(flags.rows[place])];
    if (isAllowed(row, proposed)) return true;
    // A cell whose proposal is withheld is as likely to stay wrong as its flag says.
    if (proposed >= 0) addedErrors += flags.confidences[place] - (1 - proposals.confidences[proposed]);
    return labelOf.get(row)?.wrong;
  });
  return {
    ...findings,
    flags: keptFlags,
    proposals: proposals.where((place) => isAllowed(proposals.rows[place], place)),
    ...(findings.errorsLeft !== undefined && { errorsLeft: Math.max(0, findings.errorsLeft + addedErrors) }),
  };
}

/** Withholds what a column's mode forbids, whichever method found it. A person's own labels stand in any mode. */
export const withColumnModes = (method: Method): Method => ({
  ...method,
  open(table, options) {
    const cleaner = method.open(table, options);
    return {
      nextRows: (...request) => cleaner.nextRows(...request),
      async clean(labels, ...rest) {
        const all = await cleaner.clean(labels, ...rest);
        const byColumn = labelsByColumn(table, labels);
        return all.map((findings, column) => {
          const mode = options.columns?.[column]?.mode;
          return mode ? keepToMode(findings, mode, table.columns[column], byColumn[column]) : findings;
        });
      },
    };
  },
});
