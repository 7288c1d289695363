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
  const proposalOf = new Map(findings.proposals.map((proposal) => [proposal.row, proposal]));
  const isAllowed = ({ row }: { row: number }) => {
    const proposal = proposalOf.get(row);
    const isLabel = proposal && proposal.after === labelOf.get(row)?.correction;
    return isLabel || MODE_ALLOWS[mode](valueAt(column, row), proposal);
  };
  // A cell whose proposal is withheld is as likely to stay wrong as its flag says.
  const addedErrors = findings.flags.reduce((sum, flag) => {
    const proposal = proposalOf.get(flag.row);
    return proposal && !isAllowed(flag) ? sum + flag.confidence - (1 - proposal.confidence) : sum;
  }, 0);
  return {
    ...findings,
    flags: findings.flags.filter((flag) => isAllowed(flag) || labelOf.get(flag.row)?.wrong),
    proposals: findings.proposals.filter(isAllowed),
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
