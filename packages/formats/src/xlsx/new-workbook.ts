import { setImmediate } from 'node:timers/promises';
import { type Table, valueAt } from '@emend/table';
import { byteSize } from '@emend/text/words';
import { typedColumns } from '../column-types';
import { FileError } from '../file-error';
import { filledValues } from '../infer-column-type';
import { LIMITS } from '../limits';
import { type Original, originalColumn, unchangedIn } from '../original';
import type { ColumnType } from '../reading';
import { asBytes } from '../text-bytes';
import type { WriteTableOptions } from '../write-options';
import { fitToName } from './macros';
import { Parts, RELATIONSHIPS } from './parts';
import { SheetRows } from './sheet-rows';
import { DECLARATION, MAIN, Styles, USUAL_STYLES_PATH } from './styles';
import { asMoment, asNumber, asText, asTruth, type Typed } from './typed-cell';
import { encoded } from './xml';

const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const [WORKBOOK, SHEET] = ['xl/workbook.xml', 'xl/worksheets/sheet1.xml'];
/** For the last chunk of a sheet. */
const SPARE_BYTES = 2 ** 20;
const ROWS_MEASURED = 200;
const WIDTHS = { least: 8, most: 60, margin: 2 };
const SHEET_NAME = /^(?!')[^\p{Cc}\\/?*[\]:]{1,31}(?<!')$/u;

type Typing = (text: string) => Typed | undefined;

const moment: Typing = (text) => asMoment(text, false);
/** A double of the original's is held exactly, though a spreadsheet shows only 15 of its digits. */
const float: Typing = (text) =>
  asNumber(text) ??
  (String(Number(text)) === text && Number.isFinite(Number(text))
    ? { value: Number(text), pattern: 'General' }
    : undefined);
/** A workbook has no time zones, so an instant stays text. */
const TYPINGS: Partial<Record<ColumnType, Typing>> = {
  integer: asNumber,
  decimal: asNumber,
  float,
  boolean: asTruth,
  date: moment,
  time: moment,
  timestamp: moment,
  duration: moment,
};

/** For each column, how to hold a text where no cell of a workbook shows the way. What does not fit stays text. */
export async function typingsOf(table: Table, original?: Original): Promise<((text: string) => Typed)[]> {
  return (await typedColumns(table, original)).map(({ type }, column) => {
    const source = original?.reading.sourceColumns?.[originalColumn(original, column)];
    const isMixed = original?.reading.settings.format === 'xlsx' && source && !source.type;
    const isOfIds =
      type === 'integer' && [...filledValues(table.columns[column])].some((text) => /\d{16}/.test(text));
    const typing = isMixed
      ? (text: string) => asNumber(text) ?? moment(text) ?? asTruth(text)
      : TYPINGS[type];
    return typing && !isOfIds ? (text) => typing(text) ?? asText(text) : asText;
  });
}

export const inChunks = (rows: Iterable<string>) => asBytes(rows, (markup) => Buffer.from(markup, 'latin1'));

/** A workbook of one sheet, whose header stays in view. */
export async function newWorkbook(
  table: Table,
  { setAside = [], original, markChanges, isXlsm = false }: WriteTableOptions,
): Promise<AsyncIterable<Uint8Array>> {
  const [styles, typings] = [await Styles.of(), await typingsOf(table, original)];
  const unchanged =
    markChanges && original ? table.columns.map((_, column) => unchangedIn(table, original, column)) : [];
  async function* sheet() {
    const rows = new SheetRows(table, styles, typings, unchanged);
    rows.addMarkup(`${DECLARATION}<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">\
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>\
${columnsMarkup(table)}<sheetData>`);
    rows.addCells(table.header.map((value) => ({ value })));
    let [next, size] = [0, 0];
    for (let row = 0; row <= table.rowCount; row++) {
      while (setAside[next]?.beforeRow <= row) rows.addCells(setAside[next++].fields.map(asText));
      if (row < table.rowCount) rows.addRow(row);
      if (!rows.isFull) continue;
      const chunk = rows.take();
      size += chunk.length;
      // More would need ZIP64, which spreadsheets may refuse.
      if (size > LIMITS.bytes - SPARE_BYTES)
        throw new FileError(
          `The sheet would be over the ${byteSize(LIMITS.bytes)} that a workbook holds. Choose another format.`,
        );
      yield chunk;
      await setImmediate();
    }
    rows.addMarkup('</sheetData></worksheet>');
    yield rows.take();
  }
  const name = original?.reading.settings.sheet ?? '';
  const parts = await emptyWorkbook(SHEET_NAME.test(name) ? name : 'Table');
  await fitToName(parts, WORKBOOK, isXlsm);
  parts.put(SHEET, sheet);
  parts.put(USUAL_STYLES_PATH, async function* () {
    yield styles.bytes();
  });
  return parts.zip();
}

/** A date or a number that is too wide for its column is shown as ####. */
function columnsMarkup({ header, columns, rowCount }: Table): string {
  const markup = columns.map((column, index) => {
    const lengths = Array.from(
      { length: Math.min(rowCount, ROWS_MEASURED) },
      (_, row) => valueAt(column, row).length,
    );
    const width =
      Math.min(WIDTHS.most, Math.max(WIDTHS.least, header[index].length, ...lengths)) + WIDTHS.margin;
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  });
  return markup.length > 0 ? `<cols>${markup.join('')}</cols>` : '';
}

async function emptyWorkbook(sheetName: string): Promise<Parts> {
  const parts = new Parts();
  const put = (path: string, markup: string) => parts.put(path, Buffer.from(DECLARATION + markup, 'latin1'));
  const relations = (markup: string) =>
    `<Relationships xmlns="${PACKAGE}/relationships">${markup}</Relationships>`;
  put(
    '[Content_Types].xml',
    `<Types xmlns="${PACKAGE}/content-types">\
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
<Default Extension="xml" ContentType="application/xml"/></Types>`,
  );
  put(
    '_rels/.rels',
    relations(`<Relationship Id="main" Type="${RELATIONSHIPS}/officeDocument" Target="${WORKBOOK}"/>`),
  );
  put(
    WORKBOOK,
    `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONSHIPS}"><bookViews><workbookView/></bookViews>\
<sheets><sheet name="${encoded(sheetName)}" sheetId="1" r:id="emend-worksheet"/></sheets></workbook>`,
  );
  put('xl/_rels/workbook.xml.rels', relations(''));
  await parts.relate(WORKBOOK, 'worksheet', SHEET);
  await parts.relate(WORKBOOK, 'styles', USUAL_STYLES_PATH);
  return parts;
}
