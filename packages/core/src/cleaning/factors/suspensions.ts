import type { Factor } from '@emend/table';
import type { Transaction } from '../../platform/services/database';
import { readSources } from './sources';

/** Whether a factor in this table of the dataset is suspended. A person or a program is so in every table. */
export async function readSuspensions(db: Transaction, datasetId: string) {
  const hasAny = (await db.suspension.count({ where: { factor: { table: { datasetId } } } })) > 0;
  const sources = hasAny ? (await readSources(db, datasetId)).filter(({ isSuspended }) => isSuspended) : [];
  return ({ key }: Pick<Factor, 'key'>, tableId?: string): boolean =>
    sources.some(
      ({ kind, factors, ...source }) =>
        source.key === key && (kind === 'person' || kind === 'program' || factors[0].tableId === tableId),
    );
}

/** Whether a finding rests on nothing suspended. */
export async function readStanding(db: Transaction, table: { id: string; datasetId: string }) {
  const isSuspended = await readSuspensions(db, table.datasetId);
  return ({ factors }: { factors: readonly Factor[] }) =>
    !factors.some((factor) => isSuspended(factor, table.id));
}
