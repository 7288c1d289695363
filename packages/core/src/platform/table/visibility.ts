import type { Column, Role } from '../../generated/client';
import type { Transaction } from '../services/database';

/** A person, with the roles that they hold in the dataset. */
export interface Viewer {
  readonly id: string;
  readonly roles: readonly Role[];
}

/** Roles and single people in one list, so that two columns' readers can be compared as sets. */
export type HiddenFrom = readonly (Role | `person:${string}`)[];

export const hiddenFromOf = (column: Pick<Column, 'hiddenFrom' | 'hiddenFromPeople'>): HiddenFrom => [
  ...column.hiddenFrom,
  ...column.hiddenFromPeople.map((id) => `person:${id}` as const),
];

/** A column shows to an admin, and to anyone else who is not named and holds a role that it is not hidden from. */
export const canSee = ({ hiddenFrom }: { hiddenFrom: HiddenFrom }, { id, roles }: Viewer): boolean =>
  roles.includes('admin') ||
  (!hiddenFrom.includes(`person:${id}`) && roles.some((role) => !hiddenFrom.includes(role)));

/** The columns of these datasets that are hidden from anybody. */
export async function readRestricted(db: Transaction, datasetIds: string[]) {
  const columns = await db.column.findMany({
    where: {
      table: { datasetId: { in: datasetIds } },
      OR: [{ hiddenFrom: { isEmpty: false } }, { hiddenFromPeople: { isEmpty: false } }],
    },
    include: { table: { select: { datasetId: true } } },
  });
  return columns.map(({ id, table, ...column }) => ({ id, ...table, hiddenFrom: hiddenFromOf(column) }));
}

/** In all the tables of a dataset. */
export const readHiddenIds = async (db: Transaction, datasetId: string, viewer: Viewer) =>
  (await readRestricted(db, [datasetId])).flatMap((column) => (canSee(column, viewer) ? [] : column.id));
