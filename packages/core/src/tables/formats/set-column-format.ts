import {
  COLUMN_MODES,
  type ColumnMode,
  type ColumnSettings,
  MODE_ALLOWS,
  MODE_TITLES,
  TYPE_NAMES,
  TYPE_TITLES,
} from '@emend/values';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import type { Changeset } from '../../generated/client';
import { type LedgerWriter, writeLedger } from '../../ledger/changeset';
import { recordDecisions } from '../../ledger/record';
import { type ColumnSnapshot, moveSnapshot, readColumn } from '../../ledger/snapshot/column-snapshot';
import { PROPOSED } from '../../ledger/snapshot/marks';
import { readMovedStates } from '../../ledger/snapshot/moved-cells';
import { Refusal } from '../../platform/refusal';
import { restartPrograms } from '../../platform/runs/request-run';
import { atVersion, columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { readFormat, readInferred } from './read-format';

export const MAX_STYLE_LENGTH = 200;

export const formatFields = {
  type: z.enum(TYPE_NAMES).optional(),
  style: field.value
    .trim()
    .max(MAX_STYLE_LENGTH, `An example can have at most ${MAX_STYLE_LENGTH} characters.`)
    .optional(),
};

function describeSettings(title: string, { type, style, mode }: ColumnSettings): string {
  const said = [
    type && TYPE_TITLES[type].toLowerCase(),
    style && `written like “${style}”`,
    mode && MODE_TITLES[mode].toLowerCase(),
  ].filter(Boolean);
  return said.length > 0
    ? `Set ${title} to: ${said.join(', ')}`
    : `Left the type and style of ${title} to Emend`;
}

/** The proposals of jobs are in the ledger, so a new run does not replace them. */
async function withdrawForbidden(
  writer: LedgerWriter,
  changeset: Changeset,
  { columnId, snapshot, mode }: { columnId: number; snapshot: ColumnSnapshot; mode: ColumnMode },
): Promise<void> {
  const moved = await readMovedStates(writer.tx, writer.table, columnId, snapshot);
  const { decided, departed } = moveSnapshot(snapshot, writer.version, moved);
  const decisions = [...decided.marked(PROPOSED), ...departed.marked(PROPOSED)].flatMap(([row, state]) => {
    const forbidden = state.proposals.filter(
      ({ value, isTidying }) =>
        !MODE_ALLOWS[mode](state.value, { after: value, isTidying: isTidying === true }),
    );
    if (forbidden.length === 0) return [];
    const [{ value, repairVersion }] = forbidden;
    const withdraws = forbidden.map(({ version }) => version);
    return { columnId, row, kind: 'withdrawn' as const, value, repairVersion, withdraws };
  });
  await recordDecisions(writer.tx, changeset, decisions);
}

/** Replaces a column's type, house style and mode. What is left out is inferred, but a style fixes its type. */
export const setColumnFormat = defineUseCase(
  z.object({ ...field.write, columnId: field.index, ...formatFields, mode: z.enum(COLUMN_MODES).optional() }),
  async (context, input) => {
    const { tableId, columnId, style, mode, basedOn } = input;
    const { table, role } = await authorise(context, tableId, 'setFormat');
    const column = columnOf(atVersion(table, basedOn), columnId);
    const inferred = await readInferred(context, table, column);
    const type = style === undefined ? input.type : (input.type ?? inferred.type);
    const { error } = await readFormat(context, inferred.sample, type ?? 'text', style);
    if (error) throw new Refusal('invalid', error);
    const snapshot = await readColumn(context, table, columnId);

    return writeLedger(context, { ...input, role }, async (writer) => {
      const { tx } = writer;
      if ((await tx.columnSetting.count({ where: { columnId, version: { gt: basedOn } } })) > 0) {
        throw new Refusal(
          'conflict',
          `Someone has changed the settings of ${column.title} since you looked, so yours were not saved.`,
        );
      }
      const summary = describeSettings(column.title, { type, style, mode });
      const changeset = await writer.append({ kind: 'settings', summary });
      await tx.columnSetting.create({ data: { columnId, version: changeset.version, type, style, mode } });
      if (mode) await withdrawForbidden(writer, changeset, { columnId, snapshot, mode });
      await restartPrograms(tx, tableId);
    });
  },
);
