import { buffer } from 'node:stream/consumers';
import { rowAt } from '@emend/table';
import { NOWHERE, originalColumn, originalRow } from '../original';
import { inChunks, typingsOf } from './new-workbook';
import type { OriginalSheet } from './original-sheet';
import type { Parts } from './parts';
import { areaName, areaOf, cellName, type Place } from './places';
import { copied, referencesIn } from './references';
import type { Row } from './sheet-xml';
import { cellMarkup } from './typed-cell';
import { childOf, type Element, encoded } from './xml';
import { type Edit, markupOf, replacing, sourceOf, withAttributes } from './xml-edits';

/** What belongs to single cells, and would now be found on others. */
const CELL_BOUND = ['dimension', 'sortState', 'rowBreaks', 'ignoredErrors'];
const DRAWN_WITH_COMMENTS = ['legacyDrawing', 'controls', 'oleObjects'];
const COLUMN_BOUND = [
  'cols',
  'autoFilter',
  'conditionalFormatting',
  'dataValidations',
  'colBreaks',
  'extLst',
];

/** Whether each of the original's columns is in its old place, under its old name. Any others come after them. */
export const keepsColumns = ({ table, original }: Pick<OriginalSheet, 'table' | 'original'>): boolean =>
  original.reading.table.header.every(
    (name, column) => table.header[column] === name && originalColumn(original, column) === column,
  );

/** The edits that write a reshaped table afresh, under any title rows. Cells take their values and styles along. */
export async function rewriteSheet(sheet: OriginalSheet, parts: Parts): Promise<Edit[]> {
  const { table, original, xml, rows, layout, prefix, data } = sheet;
  const { headerLine, left } = layout;
  const typings = await typingsOf(table, original);
  const columns = table.columns.map((_, column) => originalColumn(original, column));
  const cellIn = (row: Row | undefined, column: number) =>
    columns[column] === NOWHERE
      ? undefined
      : row?.cells.find((cell) => cell.column === left + columns[column])?.element;
  const [header, first] = [rows.at(headerLine - 1), rows.at(layout.rows[0])];
  const isInPlace = keepsColumns(sheet);
  const rowMarkup = (index: number, from: Row | undefined, cells: string[]) =>
    markupOf(
      `${prefix}row`,
      { ...from?.element.attributes, r: index + 1, spans: undefined, hidden: undefined },
      cells.join(''),
    );

  function* markup() {
    yield `<${data.tag}>${xml.toString('latin1', data.contentStart, rows.startFrom(Math.max(0, headerLine - 1)))}`;
    const names = table.header.map((name, column) => {
      const style = Number((cellIn(header, column) ?? header?.cells[0].element)?.attributes.s ?? 0);
      return cellMarkup(prefix, cellName(headerLine - 1, left + column), style, name);
    });
    if (header) yield rowMarkup(header.index, header, names);
    for (let row = 0; row < table.rowCount; row++) {
      const from = rows.at(layout.rows[originalRow(original, row)]);
      const fields = rowAt(table, row);
      const isBlank = !fields.some(Boolean);
      const cells = fields.map((text, column) => {
        const to = { row: headerLine + row, column: left + column };
        const cell = cellIn(from ?? first, column);
        if (from && !isBlank && sheet.unchanged[column](row))
          return cell
            ? movedCell(sheet, cell, { row: from.index, column: left + columns[column] }, to, isInPlace)
            : '';
        const style = Number(cell?.attributes.s ?? 0);
        const typed = sheet.fit(text, column, from?.index ?? NOWHERE, style) ?? typings[column](text);
        return sheet.changedCell(to, isBlank ? { value: '' } : typed, style);
      });
      yield rowMarkup(headerLine + row, from, cells);
    }
    yield `</${data.tag}>`;
  }

  sheet.changes.hasMoved = true;
  const edits = [replacing(data, await buffer(inChunks(markup())))];
  return edits.concat(await aroundTheRows(sheet, parts, isInPlace));
}

/** A formula comes along only if it still means the same: it reads its own row, and cells that have not moved. */
function movedCell(sheet: OriginalSheet, cell: Element, from: Place, to: Place, isInPlace: boolean): string {
  const { xml, spread, layout, original } = sheet;
  const formula = childOf(cell, 'f');
  const value = cell.children
    .filter(({ name }) => name === 'v' || name === 'is')
    .map((child) => sourceOf(xml, child));
  if (formula && isInPlace && (formula.attributes.t ?? 'shared') === 'shared') {
    const text = spread.textAt(formula, from);
    const ownSheet = original.reading.settings.sheet?.toLowerCase();
    const canMove = referencesIn(text, from.row)?.every(({ sheet = ownSheet, top, bottom, fixedRows }) =>
      fixedRows === 'all'
        ? sheet !== ownSheet || bottom < layout.headerLine
        : fixedRows === 'none' && sheet === ownSheet && top === from.row && bottom === from.row,
    );
    if (canMove) value.unshift(markupOf(formula.tag, {}, encoded(copied(text, from, to))));
  }
  return markupOf(
    cell.tag,
    { ...cell.attributes, r: cellName(to.row, to.column), cm: undefined },
    value.join(''),
  );
}

/** Fits the sheet's filter and its Excel tables to the rows, and removes what can no longer be placed. */
async function aroundTheRows(sheet: OriginalSheet, parts: Parts, isInPlace: boolean): Promise<Edit[]> {
  const { root, path, table, layout } = sheet;
  const isAbove = ({ attributes }: Element) => areaOf(attributes.ref ?? '').bottom < layout.headerLine - 1;
  const fitted = (element: Element) => {
    const area = areaOf(element.attributes.ref ?? '');
    return areaName({ ...area, bottom: Math.max(area.top + 1, layout.headerLine - 1 + table.rowCount) });
  };
  const refitting = (element: Element): Edit[] => {
    if (element.name === 'sortState') return [replacing(element)];
    return element.name === 'autoFilter'
      ? [replacing(element, markupOf(element.tag, { ref: fitted(element) }))]
      : [];
  };
  for (const relation of await parts.relationsOf(path)) {
    if (relation.kind !== 'table') continue;
    await parts.edit(relation.path, (part) =>
      isAbove(part)
        ? []
        : [
            withAttributes(part, { ref: fitted(part), totalsRowCount: undefined }),
            ...part.children.flatMap(refitting),
          ],
    );
  }
  const hadComments = await parts.remove(path, ['comments', 'threadedComment']);
  const unplaced = [
    ...CELL_BOUND,
    ...(isInPlace ? [] : COLUMN_BOUND),
    ...(hadComments ? DRAWN_WITH_COMMENTS : []),
  ];
  return root.children.flatMap((element) => {
    if (unplaced.includes(element.name)) return [replacing(element)];
    if (element.name !== 'mergeCells' && element.name !== 'hyperlinks') return refitting(element);
    const kept = element.children.filter(isAbove).map((child) => sourceOf(sheet.xml, child));
    return [replacing(element, kept.length > 0 ? markupOf(element.tag, {}, kept.join('')) : '')];
  });
}
