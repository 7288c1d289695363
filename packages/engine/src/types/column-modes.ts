import { type Column, type ColumnFindings, valueAt } from '@emend/table';
import { type ColumnMode, MODE_ALLOWS } from '@emend/values';
import { cleanerOf } from '../clean';
import type { Amendment } from '../findings/amendment';
import { type ColumnLabel, labelsByColumn } from '../labels/column-labels';
import type { Cleaner, Method } from '../method';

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
    const plan: Cleaner['plan'] = async (labels, watch) => {
      const { jobs, gather } = await cleaner.plan(labels, watch);
      const byColumn = labelsByColumn(table, labels);
      return {
        jobs,
        gather(notes) {
          const amendments = gather(notes);
          return byColumn.map((own, column): Amendment | undefined => {
            const [amend, mode] = [amendments[column], options.columns?.[column]?.mode];
            if (!mode) return amend;
            return (findings) => keepToMode(amend?.(findings) ?? findings, mode, table.columns[column], own);
          });
        },
      };
    };
    return cleanerOf({ ...cleaner, plan }, options.scheduler);
  },
});
