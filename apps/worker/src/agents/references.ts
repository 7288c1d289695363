import type { References } from '@emend/core/worker';
import { type Cleaner, type CleanerOptions, type MethodName, methods } from '@emend/engine';
import type { Flag, Table } from '@emend/table';

/** A method knows a reference only by its name. This credits what comes of one to its table, as a look-up does. */
export function openWithReferences(
  method: MethodName,
  table: Table,
  options: CleanerOptions,
  references?: References,
): Cleaner {
  const relations = references?.relations ?? [];
  const cleaner = methods[method].open(table, { ...options, references: relations });
  if (relations.length === 0) return cleaner;
  const tables = new Map(relations.map(({ name, factor }) => [name, factor]));
  const credited = <Finding extends Flag>(finding: Finding): Finding => ({
    ...finding,
    factors: finding.factors.map(
      (factor) => (factor.role === 'resource' && tables.get(factor.name)) || factor,
    ),
  });
  return {
    nextRows: (...request) => cleaner.nextRows(...request),
    clean: async (...request) =>
      (await cleaner.clean(...request)).map((column) => ({
        ...column,
        flags: column.flags.map(credited),
        proposals: column.proposals.map(credited),
      })),
  };
}
