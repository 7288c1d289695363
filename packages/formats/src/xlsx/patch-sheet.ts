import { setImmediate } from 'node:timers/promises';
import { rowAt } from '@emend/table';
import type { OriginalSheet } from './original-sheet';
import { type Area, areaOf, cellName, isWithin, type Place } from './places';
import type { Cell } from './sheet-xml';
import { childOf, encoded } from './xml';
import { contentOf, type Edit, inserting, markupOf, replacing, sourceOf, withAttributes } from './xml-edits';

const ROWS_BETWEEN_TURNS = 2000;

/** By the sheet's row and then its column, the texts that differ from the original's. Null empties a cell. */
type Texts = Map<number, Map<number, string | null>>;

/** The edits that put a table's changed cells into its sheet, where every row and column is in its old place. */
export async function patchSheet(sheet: OriginalSheet): Promise<{ edits: Edit[]; losesFormulas: boolean }> {
  const { xml, rows, spread, layout, prefix, data } = sheet;
  const texts = changedTexts(sheet);
  // No one cell of an array can be set, so its formula gives way to its values.
  const brokenArrays = spread.arrays.filter((area) => changesIn(texts, area).length > 0);
  const orphaned = spread.sharedSources().filter(({ row, column }) => texts.get(row)?.has(column));
  const touched = new Set([...texts.keys(), ...brokenArrays.map(({ top }) => top)]);
  for (const { area } of orphaned)
    for (let row = area.top; row <= area.bottom; row++) if (rows.has(row)) touched.add(row);
  let losesFormulas = brokenArrays.length > 0;

  const keptCell = (row: number, { column, element }: Cell): string => {
    const formula = childOf(element, 'f');
    const attributes = { ...element.attributes, r: cellName(row, column) };
    if (!formula) return markupOf(element.tag, attributes, contentOf(xml, element));
    const source = spread.sourceOf(formula);
    const rest = xml.toString('latin1', formula.end, element.contentEnd);
    if (source && texts.get(source.row)?.has(source.column))
      return markupOf(
        element.tag,
        attributes,
        markupOf(formula.tag, {}, encoded(spread.textAt(formula, { row, column }))) + rest,
      );
    if (brokenArrays.some((area) => isWithin(area, { row, column })))
      return markupOf(element.tag, { ...attributes, cm: undefined }, rest);
    return markupOf(element.tag, attributes, sourceOf(xml, formula) + rest);
  };

  const edits: Edit[] = [];
  for (const index of [...touched].sort((a, b) => a - b)) {
    const row = rows.at(index);
    const cells: string[] = [];
    for (const cell of row?.cells ?? []) cells[cell.column] = keptCell(index, cell);
    for (const [column, text] of texts.get(index) ?? []) {
      const cell = row?.cells.find((cell) => cell.column === column)?.element;
      const style = sheet.styleOf(row?.element, cell, column);
      losesFormulas ||= childOf(cell, 'f') !== undefined;
      const typed = (text && sheet.fit(text, column - layout.left, index, style)) || { value: text };
      cells[column] = sheet.changedCell({ row: index, column }, typed, style);
    }
    const markup = markupOf(
      `${prefix}row`,
      { ...row?.element.attributes, r: index + 1, spans: undefined },
      cells.join(''),
    );
    edits.push(
      row ? replacing(row.element, markup) : inserting(rows.startFrom(index) ?? data.contentEnd, markup),
    );
    if (edits.length % ROWS_BETWEEN_TURNS === 0) await setImmediate();
  }
  return { edits: edits.concat(unmerging(sheet, texts)), losesFormulas };
}

function changedTexts({ table, layout, unchanged }: OriginalSheet): Texts {
  const texts: Texts = new Map();
  for (let row = 0; row < table.rowCount; row++) {
    if (unchanged.every((isUnchanged) => isUnchanged(row))) continue;
    const fields = rowAt(table, row);
    // A row of blanks needs empty texts to be told from no row.
    const blank = fields.some(Boolean) ? null : '';
    const changed = fields.flatMap((text, column) =>
      unchanged[column](row) ? [] : [[layout.left + column, text || blank] as const],
    );
    texts.set(layout.rows[row], new Map(changed));
  }
  return texts;
}

function changesIn(texts: Texts, area: Area): Place[] {
  const places = [];
  for (let row = area.top; row <= area.bottom; row++)
    for (const column of texts.get(row)?.keys() ?? [])
      if (isWithin(area, { row, column })) places.push({ row, column });
  return places;
}

/** Merged cells show only the first, and would hide a value that was put in another. */
function unmerging({ root }: OriginalSheet, texts: Texts): Edit[] {
  const list = childOf(root, 'mergeCells');
  const hiding = list?.children.filter(({ attributes }) => {
    const area = areaOf(attributes.ref);
    return changesIn(texts, area).some(({ row, column }) => row > area.top || column > area.left);
  });
  if (!list || !hiding?.length) return [];
  const count = list.children.length - hiding.length;
  return count === 0
    ? [replacing(list)]
    : [withAttributes(list, { count }), ...hiding.map((merge) => replacing(merge))];
}
