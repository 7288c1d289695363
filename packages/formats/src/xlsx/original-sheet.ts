import type { Table } from '@emend/table';
import { NOWHERE, type Original, originalColumn, unchangedIn } from '../original';
import { fitting } from './fit-cell';
import { ChangedCells } from './forget-results';
import { SpreadFormulas } from './formulas';
import { cellName, type Place } from './places';
import { layoutOf } from './sheet-table';
import { RowIndex } from './sheet-xml';
import type { Styles } from './styles';
import { cellMarkup, type Typed } from './typed-cell';
import type { XlsxWorkbook } from './xlsx-workbook';
import { childOf, type Element, listIn } from './xml';
import { prefixOf } from './xml-edits';

export type OriginalSheet = Awaited<ReturnType<typeof originalSheet>>;

/** The sheet that a table was read from, with what both patching and rewriting it need. */
export async function originalSheet(
  workbook: XlsxWorkbook,
  path: string,
  {
    table,
    original,
    styles,
    markChanges,
  }: { table: Table; original: Original; styles: Styles; markChanges: boolean },
) {
  const xml = await workbook.parts.read(path);
  const [rows, spread] = [new RowIndex(xml), new SpreadFormulas()];
  const { sheet, root } = await workbook.scan(xml, (row) => {
    rows.add(row);
    spread.add(row);
  });
  const layout = layoutOf(sheet, workbook.spelling, original.reading.settings.headerLine ?? 1);
  const data = childOf(root, 'sheetData') as Element;
  const prefix = prefixOf(data);
  const fits = layout.columns.map((column) => fitting(column, workbook.isFrom1904));
  const changes = new ChangedCells();
  const columnStyle = (column: number) =>
    listIn(root, 'cols').find(
      ({ attributes: { min, max } }) => Number(min) <= column + 1 && column < Number(max),
    )?.attributes.style;

  /** The style of a cell, or the one that it would get if someone typed in its place. */
  const styleOf = (row: Element | undefined, cell: Element | undefined, column: number): number =>
    Number((cell ? cell.attributes.s : (row?.attributes.s ?? columnStyle(column))) ?? 0);
  const patternOf = (style: number) => workbook.patterns[style] ?? 'General';

  return {
    ...{ table, original, path, xml, root, data, prefix, rows, spread, layout, changes, styleOf },
    unchanged: table.columns.map((_, column) => unchangedIn(table, original, column)),

    /** As fits the column, and the cell that was on this row of the sheet. Nothing if the column is new. */
    fit(text: string, column: number, row: number, style: number): Typed | undefined {
      const place = originalColumn(original, column);
      return place === NOWHERE
        ? undefined
        : fits[place](text, sheet.rows[row]?.[layout.left + place], patternOf(style));
    },

    changedCell({ row, column }: Place, { value, pattern }: Typed, style: number): string {
      changes.add(row, column);
      const newStyle = styles.like(style, pattern === patternOf(style) ? undefined : pattern, markChanges);
      return cellMarkup(prefix, cellName(row, column), newStyle, value);
    },
  };
}
