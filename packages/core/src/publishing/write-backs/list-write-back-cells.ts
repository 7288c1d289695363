import { z } from 'zod';
import { cutAt, pagedBy } from '../../platform/requests/page';
import { defineUseCase, field } from '../../platform/use-case';
import { readWriteBackCells } from './read-cells';

/** The cells that were written, that were already so, or that the source would not take. Columns have the source's names. */
export const listWriteBackCells = defineUseCase(
  z.object({
    tableId: field.id,
    writeBackId: field.id,
    show: z.enum(['written', 'already', 'conflicts']).optional(),
    /** Its cells are stored as one list, which never changes, so their key is their place in it. */
    ...pagedBy(field.index),
  }),
  async (context, { tableId, writeBackId, show, after: [after] = [-1], limit }) => {
    const { key, changes } = await readWriteBackCells(context, tableId, writeBackId);
    const groupOf = (status: string) => (status === 'written' || status === 'already' ? status : 'conflicts');
    const shown = Uint32Array.from(changes.keys()).filter(
      (place) => !show || groupOf(changes[place].status) === show,
    );
    const following = shown.filter((place) => place > after).subarray(0, limit + 1);
    const { items, next } = cutAt([...following], limit, (place): [number] => [place]);
    return { key, next, count: shown.length, cells: items.map((place) => changes[place]) };
  },
);
