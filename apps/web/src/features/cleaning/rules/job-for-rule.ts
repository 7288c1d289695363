import type { JobDefinition } from '@emend/core';
import { judgedColumns, type Rule } from '@emend/rules/schema';
import type { ShownRule } from './with-rule';

const REPAIRERS: Partial<Record<Rule['kind'], string>> = { dependency: 'dependencies', lookup: 'lookup' };

/** The rule finds errors in the columns that it judges, and its kind's repairer, if any, mends them. */
export function jobForRule({ programId, tableId, definition }: ShownRule): Partial<JobDefinition> {
  const repairer = REPAIRERS[definition.kind];
  return {
    cells: [{ tableId, columnIds: judgedColumns(definition), filter: [] }],
    detectors: [{ kind: 'program', id: programId }],
    repairers: repairer ? [{ kind: 'program', id: repairer }] : [],
  };
}
