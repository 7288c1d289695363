import type { Connector } from '@emend/connectors';
import { tableNameSchema } from '@emend/connectors/schema';
import { formatOfName } from '@emend/formats/lean';
import { originOf } from '../../tables/connections/origin';
import { exportTable } from '../exports/export-table';
import { readOriginal, readUpload } from '../exports/original';
import { readWholeRows } from '../exports/whole-rows';
import type { Summary } from './record';
import { fileSchema } from './send-release';
import type { Sending } from './sending';

// Each is stamped with the write-back's id, so that a second attempt finds the first one's work and leaves it.

const hiddenNote = ({ table }: Sending) =>
  table.hiddenColumns.length > 0 ? ['The columns that are hidden from the sender.'] : [];

export async function writeNewTable(sending: Sending, connector: Connector): Promise<Summary> {
  const { context, writeBack, table: head } = sending;
  const { table, rows, setAside } = await readWholeRows(context, head);
  const { id } = await readUpload(context, head);
  const written = await connector.writeTable?.({
    target: tableNameSchema.parse(writeBack.target),
    stamp: writeBack.id,
    table,
    original: await readOriginal(context, head, rows, 'never'),
    shape: originOf(await context.db.upload.findUniqueOrThrow({ where: { id } }))?.shape,
  });
  const notes = [
    ...hiddenNote(sending),
    ...(setAside.length > 0 ? ['The rows that were set aside, as they do not fit the columns.'] : []),
    ...(written?.asText ?? []).map(
      (name) => `The type of “${name}”, which is text, as a value does not fit.`,
    ),
  ];
  return { rowCount: table.rowCount, notes };
}

/** The same bytes as the release's download in that format. */
export async function writeNewFile(
  sending: Sending,
  connector: Connector,
  signal: AbortSignal,
): Promise<Summary> {
  const { context, writeBack, table } = sending;
  const { file } = fileSchema.parse(writeBack.target);
  const wanted = { tableId: table.id, releaseId: writeBack.releaseId, format: formatOfName(file), signal };
  const bytes = (await exportTable(context, wanted)).file as unknown as AsyncIterable<Uint8Array>;
  await connector.writeFile?.({ file, stamp: writeBack.id, bytes });
  return { rowCount: table.rowCount, notes: hiddenNote(sending) };
}
