import {
  FORMAT_NAMES,
  type Format,
  type Original,
  type Reading,
  readAgain,
  storedSettingsSchema,
} from '@emend/formats';
import { holdsOnly, NOWHERE } from '@emend/formats/lean';
import { authorise } from '../../access/authorise';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import { asFiled, isAsFiled, type TableHead } from '../../platform/table/head';
import { LEFT_OUT, partsOf } from '../../platform/table/loads';
import { hasOtherColumns, isReshaped } from '../../platform/table/reshaped';
import type { SignedInContext } from '../../platform/use-case';
import { uploadedBytes } from '../../tables/uploads/open-upload';
import { setAsideSchema } from '../../tables/uploads/publish-import';
import { seesEveryColumn } from '../releases/find-release';
import { placesOf, takeRows } from './whole-rows';

/** When an export may hold the rest of the uploaded file: its other sheets, titles, comments and so on. */
export type Rest = 'always' | 'ifAllImported' | 'never';

/**
 * An audit pack holds the whole file, so the rest is for whoever could have one. Others from whom nothing is hidden
 * get it if it has no sheet or column that was kept out of the dataset.
 */
export async function restFor(
  context: SignedInContext,
  exported: TableHead,
  isRelease: boolean,
): Promise<Rest> {
  if (isReshaped(exported)) return 'never';
  const { table, viewer, can } = await authorise(context, exported.id, 'browse');
  if (!(await seesEveryColumn(context, table, viewer))) return 'never';
  return isRelease || can.includes('release') ? 'always' : 'ifAllImported';
}

/** Files that append or update are written into the one that they build on. */
const withFirstPart = (table: TableHead): TableHead => ({
  ...table,
  load: partsOf(table.loads, table.load)[0],
});

/** The upload in force, how it was read, and the format nearest to it that Emend writes. */
export async function readUpload({ db }: Services, table: TableHead) {
  const [tableId, { version }] = [table.id, withFirstPart(table).load];
  const stored = await db.import.findUniqueOrThrow({
    where: { tableId_version: { tableId, version } },
    select: { settings: true, upload: { select: { id: true, name: true, byteLength: true } } },
  });
  const { format: readAs = 'csv', ...others } = storedSettingsSchema.parse(stored.settings);
  const format: Format =
    readAs === 'csv' && others.separator === '\t'
      ? 'tsv'
      : (FORMAT_NAMES.find((name) => name === readAs) ?? 'xlsx');
  const isXlsm = format === 'xlsx' && /\.xlsm(\.gz|\.zip)?$/i.test(stored.upload.name);
  return { ...stored.upload, format, isXlsm, settings: { ...others, format: readAs } };
}

/** Separated text has no types, so the start of the file and what was stored give all that reading it again would. */
async function recallReading(services: Services, table: TableHead, start: Reading) {
  const { headers: header, columnIds, rowCount, version } = table.load;
  const { inFileOrder } = await readPresentRows(services, table);
  const { setAside } = await services.db.import.findUniqueOrThrow({
    where: { tableId_version: { tableId: table.id, version } },
    select: { setAside: true },
  });
  const columns = await Promise.all(
    columnIds.map(async (id) => takeRows(await readImportedColumn(services, table, id), inFileOrder)),
  );
  return {
    ...start,
    table: { header, columns, rowCount },
    setAside: setAsideSchema.parse(setAside),
  };
}

/** Whether a column is still of its type in the file: steps have at most moved its values about. */
async function keepsType(services: Services, table: TableHead, columnId: number): Promise<boolean> {
  if (isAsFiled(table, columnId)) return true;
  const { ids } = await readPresentRows(services, table);
  const base = takeRows(await readImportedColumn(services, table, columnId), ids);
  return holdsOnly(base, await readImportedColumn(services, asFiled(table), columnId));
}

/** The file in force, for a writer of these rows of the table. */
export async function readOriginal(
  services: Services,
  head: TableHead,
  rows: Uint32Array,
  rest: Rest,
): Promise<Original> {
  const table = withFirstPart(asFiled(head));
  const { id: uploadId, name, byteLength, settings } = await readUpload(services, table);
  const { columnIds } = table.load;
  const open = () => uploadedBytes(services, uploadId);
  const reading: Reading =
    settings.format === 'csv' && !columnIds.includes(LEFT_OUT)
      ? await recallReading(services, table, await readAgain(open(), { name, settings, maxRows: 1 }))
      : await readAgain(open(), { name, settings, size: Number(byteLength) });
  const isAllImported = async () => {
    const imports = await services.db.import.findMany({ where: { uploadId }, select: { settings: true } });
    const imported = imports.map(({ settings }) => storedSettingsSchema.parse(settings).sheet);
    return !columnIds.includes(LEFT_OUT) && (reading.sheets ?? []).every((sheet) => imported.includes(sheet));
  };
  const places = placesOf((await readPresentRows(services, table)).inFileOrder, table);
  const placeOf = async (id: number) =>
    columnIds.includes(id) && (await keepsType(services, head, id)) ? columnIds.indexOf(id) : NOWHERE;
  return {
    name,
    open,
    reading,
    rows: new Int32Array(rows).map((row) => places[row]),
    columns: await Promise.all(head.columns.map(({ id }) => placeOf(id))),
    isReshaped: hasOtherColumns(head),
    mayKeepRest: rest === 'always' || (rest === 'ifAllImported' && (await isAllImported())),
  };
}
