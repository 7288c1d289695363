import { listed } from '@emend/text/words';
import type { Column } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import { readHead, type TableHead } from '../../platform/table/head';
import { hiddenFromOf } from '../../platform/table/visibility';
import { hiddenLike } from '../steps/hand-down';

const covers = (column: Column, other: Column) =>
  hiddenFromOf(other).every((one) => hiddenFromOf(column).includes(one));

/**
 * Once a column's hiding has changed, hides likewise all that steps have made of it, and the removed columns that it was
 * made of, which past versions still show. Refuses to show it to anyone from whom a source is hidden, or if it
 * has been removed, an heir. Gives those changed.
 */
export async function hideDerived(tx: Transaction, table: TableHead, columnId: number): Promise<Column[]> {
  const columns = await tx.column.findMany({ where: { table: { datasetId: table.datasetId } } });
  const own = columns.find(({ id }) => id === columnId) as Column;
  const shownTo = table.everyColumn
    .flatMap(({ id, hiddenFrom }) => (id === columnId ? hiddenFrom : []))
    .filter((one) => !hiddenFromOf(own).includes(one));
  const sources = columns.filter(({ id }) => own.sourceIds.includes(id));
  const secret = [];
  for (const source of sources.filter((one) => !covers(own, one))) {
    const head = await readHead(tx, source.tableId);
    secret.push(...(head?.columns ?? []).flatMap(({ id, title }) => (id === source.id ? title : [])));
  }
  if (secret.length > 0)
    throw new Refusal(
      'invalid',
      `A step made this column from ${listed(secret)}, so it is hidden from whomever that is.`,
    );

  const isRemoved = (columnId: number) => table.removedColumns.some(({ id }) => id === columnId);
  const givenAway = table.columns.filter(
    ({ heirOf, hiddenFrom }) =>
      isRemoved(columnId) && heirOf.includes(columnId) && hiddenFrom.some((one) => shownTo.includes(one)),
  );
  if (givenAway.length > 0)
    throw new Refusal(
      'invalid',
      `Its past values would give away ${listed(givenAway.map(({ title }) => title))}. Show that first.`,
    );

  const changed = new Set<Column>();
  const hideLike = (model: Column, column: Column) => {
    if (covers(column, model)) return false;
    changed.add(Object.assign(column, hiddenLike([column, model])));
    return true;
  };
  const heirOf = table.columns.find(({ id }) => id === columnId)?.heirOf ?? [];
  for (const column of columns) {
    if (heirOf.includes(column.id) && isRemoved(column.id)) hideLike(own, column);
  }
  const queue = [own];
  for (const model of queue)
    queue.push(...columns.filter((column) => column.sourceIds.includes(model.id) && hideLike(model, column)));
  for (const { id, hiddenFrom, hiddenFromPeople } of changed)
    await tx.column.update({ where: { id }, data: { hiddenFrom, hiddenFromPeople } });
  return [...changed];
}
