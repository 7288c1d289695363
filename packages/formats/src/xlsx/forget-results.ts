import { SpreadFormulas } from './formulas';
import { type Area, areaOf, isWithin, type Place } from './places';
import { type Reference, referencesIn } from './references';
import { eachRow } from './sheet-xml';
import type { XlsxWorkbook } from './xlsx-workbook';
import { childOf, type Element } from './xml';
import { type Edit, edited, inserting, markupOf, prefixOf, replacing, withAttributes } from './xml-edits';

/** A sheet with a formula has one of these, and others need not be parsed. */
const FORMULA_ENDS = ['</f>', ':f>', 'dataTable'];
/** Each pass follows formulas one step against the order of the sheets. After so many, all results are forgotten. */
const MAX_PASSES = 12;
/** What comes after `calcPr` in a workbook. */
const AFTER_CALCULATION =
  /^(oleSize|customWorkbookViews|pivotCaches|smartTag\w+|webPublish\w+|fileRecoveryPr|extLst)$/;

/** The cells of a sheet that may have other values than before. */
export class ChangedCells {
  private readonly columns = new Map<number, { rows: Set<number>; top: number; bottom: number }>();
  /** Whether rows or columns are in other places than before. */
  hasMoved = false;

  add(row: number, column: number): void {
    const known = this.columns.get(column) ?? { rows: new Set(), top: row, bottom: row };
    [known.top, known.bottom] = [Math.min(known.top, row), Math.max(known.bottom, row)];
    known.rows.add(row);
    this.columns.set(column, known);
  }

  /** Exact for one row. For more, it may also say so of rows that lie between two changes. */
  touch({ top, left, bottom, right }: Area): boolean {
    for (const [column, known] of this.columns) {
      if (column < left || column > right) continue;
      if (top === bottom ? known.rows.has(top) : top <= known.bottom && bottom >= known.top) return true;
    }
    return false;
  }
}

interface Result {
  /** The cells that the formula fills. */
  readonly area: Area;
  readonly reads: readonly Reference[] | undefined;
  readonly removals: Edit[];
}

/**
 * Removes the saved result of each formula that depends on a change, however indirectly. Every spreadsheet
 * calculates a formula that has none, whereas LibreOffice trusts a saved one even when told to recalculate.
 * The other results stay, for programs that read only those.
 */
export async function forgetResults(
  workbook: XlsxWorkbook,
  changedSheet: string,
  cells: ChangedCells,
): Promise<void> {
  const { parts } = workbook;
  const sheets = [];
  for (const { name, path } of workbook.sheets) {
    const xml = path && parts.has(path) && (await parts.read(path));
    if (!xml || !FORMULA_ENDS.some((end) => xml.includes(end))) continue;
    sheets.push({ name: name.toLowerCase(), path, xml, kept: await resultsIn(xml), removals: [] as Edit[] });
  }
  const changes = new Map(sheets.map(({ name }) => [name, new ChangedCells()])).set(
    changedSheet.toLowerCase(),
    cells,
  );
  const isStale = ({ area, reads }: Result, own: string) =>
    reads?.some((read) => {
      const changed = changes.get(read.sheet ?? own);
      const movedAlong = (read.sheet ?? own) === own && read.top === area.top && read.bottom === area.top;
      return changed?.touch(read) || (changed?.hasMoved && !movedAlong);
    }) ?? true;
  for (let pass = 0, found = true; found; pass++) {
    found = false;
    for (const sheet of sheets) {
      sheet.kept = sheet.kept.filter((result) => {
        if (pass < MAX_PASSES && !isStale(result, sheet.name)) return true;
        const { top, left, bottom, right } = result.area;
        for (let row = top; row <= bottom; row++)
          for (let column = left; column <= right; column++) changes.get(sheet.name)?.add(row, column);
        for (const removal of result.removals) sheet.removals.push(removal);
        found = true;
        return false;
      });
    }
  }
  for (const { path, xml, removals } of sheets)
    if (removals.length > 0) parts.put(path, edited(xml, removals));
  if (sheets.length > 0) await parts.edit(workbook.path, recalculating);
}

async function resultsIn(xml: Buffer): Promise<Result[]> {
  const results: Result[] = [];
  const spread = new SpreadFormulas();
  let arrays: Result[] = [];
  await eachRow(xml, (row) => {
    spread.add(row);
    arrays = arrays.filter(({ area }) => area.bottom >= row.index);
    for (const { column, element } of row.cells) {
      const place: Place = { row: row.index, column };
      const [formula, saved] = [childOf(element, 'f'), childOf(element, 'v')];
      if (!formula) {
        const array = arrays.find(({ area }) => isWithin(area, place));
        if (saved) array?.removals.push(...withoutResult(element, saved));
        continue;
      }
      const { t, ref } = formula.attributes;
      const isArray = ref !== undefined && t !== 'shared';
      const result = {
        area: isArray ? areaOf(ref) : { top: row.index, bottom: row.index, left: column, right: column },
        reads: t === 'dataTable' ? undefined : referencesIn(spread.textAt(formula, place), row.index),
        removals: saved ? withoutResult(element, saved) : [],
      };
      results.push(result);
      if (isArray) arrays.push(result);
    }
  });
  return results;
}

/** LibreOffice takes a text formula with no value for one that gave the empty text. */
const withoutResult = (cell: Element, saved: Element): Edit[] =>
  cell.attributes.t && cell.attributes.t !== 'n'
    ? [withAttributes(cell, { t: undefined, vm: undefined }), replacing(saved)]
    : [replacing(saved)];

/** Excel does so even where calculation is set to manual. */
function recalculating(root: Element): Edit[] {
  const calculation = childOf(root, 'calcPr');
  if (calculation) return [withAttributes(calculation, { fullCalcOnLoad: 1 })];
  const next = root.children.find(({ name }) => AFTER_CALCULATION.test(name));
  return [
    inserting(next?.start ?? root.contentEnd, markupOf(`${prefixOf(root)}calcPr`, { fullCalcOnLoad: 1 })),
  ];
}
