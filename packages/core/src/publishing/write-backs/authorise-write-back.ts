import { placeOf } from '@emend/connectors/schema';
import { authorise } from '../../access/authorise';
import type { WriteBack } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import type { SignedInContext } from '../../platform/use-case';
import { findGranted } from '../../tables/connections/reach';
import { plainSettings } from '../../tables/connections/settings';

export const seesAllOf = ({ hiddenColumns }: TableHead, { columnIds }: Pick<WriteBack, 'columnIds'>) =>
  !hiddenColumns.some(({ id }) => columnIds.includes(id));

/** For someone who may send, and sees every column that it holds. */
export async function authoriseWriteBack(context: SignedInContext, tableId: string, id: string) {
  const { table } = await authorise(context, tableId, 'send');
  const writeBack = await context.db.writeBack.findFirst({
    where: { id, release: { tableId } },
    include: { release: true },
  });
  if (!writeBack) throw new Refusal('notFound', 'This table has no such write-back.');
  if (!seesAllOf(table, writeBack))
    throw new Refusal('forbidden', 'This holds a column that is hidden from you.');
  return { table, writeBack };
}

/** Its connection, if the dataset may still write through it, and it still leads to the same place. */
export async function findWritable(services: Services, table: TableHead, { connectionId, place }: WriteBack) {
  const connection = await findGranted(services, table.datasetId, connectionId, 'write');
  if (placeOf(plainSettings(connection)) !== place)
    throw new Refusal('conflict', `The connection “${connection.name}” now leads somewhere else.`);
  return connection;
}
