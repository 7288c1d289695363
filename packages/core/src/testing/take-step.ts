import { randomUUID } from 'node:crypto';
import * as useCases from '../use-cases';
import type { TestTable } from './test-table';

/**
 * Does what a step of a recipe says, as a person would. Its `where` is a view, a repair is a bulk fix of its first column,
 * and a look-up draws on the table itself.
 */
export async function takeStep({ person, tableId }: TestTable, { where = [], ...step }) {
  const { version: basedOn, columns } = await useCases.getTable(person, { tableId });
  const idOf = (title: string) => columns.find((column) => column.title === title)?.id;
  const view = {
    facets: where.flatMap(({ column, ...facet }) => (column ? { ...facet, columnId: idOf(column) } : [])),
    search: where.find(({ kind }) => kind === 'search')?.text,
  };
  const write = { tableId, basedOn, view, idempotencyKey: randomUUID() };
  const { kind, keys, into } = step;
  const fix = {
    fix: step.fix,
    style: { kind, example: step.style },
    map: { kind: 'merge', merges: step.pairs?.map(([from, to]) => ({ from: [from], to })) },
  }[kind];
  if (fix)
    return useCases.applyFix(person, { ...write, columnId: idOf(step.column ?? step.columns[0]), fix });
  const [keyIds, valueIds] = [keys?.map(idOf), [columns[0].id]];
  const asked = kind === 'lookUp' ? { kind, keys, into, tableId, keyIds, valueIds } : step;
  return useCases.applyStep(person, { ...write, step: asked });
}
