import { getFormatFromId } from 'numfmt';
import { LIMITS } from '../limits';
import { momentIn } from './moments';
import type { Spelling } from './number-text';
import { damaged, type Parts } from './parts';
import { areaOf } from './places';
import { type CellContent, type RowContent, takePlainRows, takePlainTexts } from './plain-markup';
import { Sheet, type Value, type Workbook } from './sheet';
import { type Cell, eachRow, type Row } from './sheet-xml';
import { childOf, decoded, type Element, isTrue, listIn, parseXml, textIn, textOf } from './xml';

const USUAL_PATH = 'xl/workbook.xml';

/** A workbook in Office Open XML, whose parts are found by their relations. */
export class XlsxWorkbook implements Workbook {
  private constructor(
    readonly parts: Parts,
    readonly path: string,
    readonly sheets: readonly { name: string; isHidden: boolean; path?: string }[],
    readonly isFrom1904: boolean,
    readonly stylesPath: string | undefined,
    /** The number format of each style. */
    readonly patterns: readonly string[],
    private readonly strings: readonly string[],
    private readonly isFirstEdition: boolean,
  ) {}

  /** Nothing, if the archive holds something else. */
  static async open(parts: Parts, isFirstEdition: boolean): Promise<XlsxWorkbook | undefined> {
    const path =
      (await parts.relationsOf('')).find(({ kind }) => kind === 'officeDocument')?.path ?? USUAL_PATH;
    if (!parts.has(path) || !path.endsWith('.xml')) return undefined;
    parts.refuseLarge();
    const root = await parseXml(await parts.read(path));
    if (root.name !== 'workbook') return undefined;
    const relations = await parts.relationsOf(path);
    const pathOf = (wanted: string) =>
      relations.find(({ kind, path }) => kind === wanted && parts.has(path))?.path;
    const sheets = listIn(root, 'sheets').map(({ attributes }) => {
      const [, wanted] = Object.entries(attributes).find(([name]) => name.endsWith(':id')) ?? [];
      const { path } = relations.find(({ id }) => id === wanted) ?? {};
      return { name: decoded(attributes.name), isHidden: /hidden/i.test(attributes.state ?? ''), path };
    });
    const [stylesPath, stringsPath] = [pathOf('styles'), pathOf('sharedStrings')];
    const patterns = stylesPath
      ? patternsIn(await parseXml(await parts.read(stylesPath)), isFirstEdition)
      : [];
    const strings: string[] = [];
    if (stringsPath) {
      const take = (item: Element) => void strings.push(richTextOf(item));
      const rest = await takePlainTexts(await parts.read(stringsPath), (text) => strings.push(text));
      await parseXml(rest, { parents: ['sst'], take });
    }
    const isFrom1904 = isTrue(childOf(root, 'workbookPr')?.attributes.date1904);
    return new XlsxWorkbook(parts, path, sheets, isFrom1904, stylesPath, patterns, strings, isFirstEdition);
  }

  get spelling(): Spelling {
    return { isFrom1904: this.isFrom1904, isFirstEdition: this.isFirstEdition };
  }

  async read(index: number, maxRows: number): Promise<Sheet> {
    const { path } = this.sheets[index];
    if (!path) throw damaged();
    const sheet = new Sheet();
    const hasEnough = () => sheet.filledRows >= maxRows;
    let last = -1;
    const take = (row: RowContent) => {
      last = row.index;
      this.fill(sheet, row);
    };
    const rest = await takePlainRows(await this.parts.read(path), take, hasEnough);
    return (await this.scan(rest, hasEnough, sheet, last)).sheet;
  }

  /** `afterRow` returns whether that was enough. `sheet` may have the rows up to `last` already. */
  async scan(xml: Buffer, afterRow: (row: Row, sheet: Sheet) => unknown, sheet = new Sheet(), last = -1) {
    const take = (row: Row) => {
      const cells = row.cells.map((cell) => this.contentOf(cell));
      this.fill(sheet, { index: row.index, isHidden: isTrue(row.element.attributes.hidden), cells });
      return afterRow(row, sheet);
    };
    const root = await eachRow(xml, take, last);
    for (const { attributes } of listIn(root, 'mergeCells'))
      sheet.mergedRows.push(areaOf(attributes.ref ?? '').top);
    for (const { attributes } of listIn(root, 'cols').filter(({ attributes }) => isTrue(attributes.hidden))) {
      const end = Math.min(Number(attributes.max), LIMITS.columns);
      for (let column = Math.max(0, Number(attributes.min) - 1); column < end; column++)
        sheet.hiddenColumns.push(column);
    }
    return { sheet, root };
  }

  private fill(sheet: Sheet, { index, isHidden, cells }: RowContent): void {
    if (isHidden) sheet.hiddenRows.push(index);
    for (const cell of cells) {
      const value = this.valueOf(cell);
      const hasFormula = (value === undefined || value === '') && cell.hasFormula;
      if (value === undefined && hasFormula) sheet.uncalculatedRows.push(index);
      if (value === undefined || hasFormula) continue;
      const pattern = this.patterns[Number(cell.style ?? (this.isFirstEdition ? -1 : 0))];
      sheet.set(index, cell.column, value, pattern ?? 'General');
    }
  }

  private contentOf({ column, element }: Cell): CellContent {
    const item = childOf(element, 'is');
    // The first edition took the phonetic guide of such a text for more of it.
    const guides = this.isFirstEdition && !childOf(item, 'r') ? listIn(element, 'is') : [];
    return {
      column,
      type: element.attributes.t,
      style: element.attributes.s,
      saved: childOf(element, 'v')?.markup,
      inline: guides.reduce((text, guide) => text + textOf(childOf(guide, 't')), richTextOf(item)),
      hasFormula: childOf(element, 'f') !== undefined,
    };
  }

  private valueOf({ type, style, saved, inline }: CellContent): Value | undefined {
    if (type === 'inlineStr') return inline;
    if (saved === undefined && !this.isFirstEdition) return undefined;
    if (type === 'str') return textIn(saved);
    const markup = saved ?? '';
    if (type === 's') return this.strings[Number(markup)];
    if (type === 'b') return isTrue(markup);
    if (type === 'e') return decoded(markup);
    if (markup === '') return undefined;
    const number = Number(markup);
    if (this.isFirstEdition) return Number.isNaN(number) ? decoded(markup) : number;
    if (type === 'd' && style) return momentIn(markup.replace(/Z$/, ''), this.isFrom1904) ?? decoded(markup);
    if (!Number.isFinite(number)) return decoded(markup);
    return Math.abs(number) > Number.MAX_SAFE_INTEGER && /^-?\d+$/.test(markup) ? BigInt(markup) : number;
  }
}

/** Without its fonts, and without the phonetic guide that Japanese text may have. */
function richTextOf(item: Element | undefined): string {
  const runs = item?.children.filter(({ name }) => name === 'r') ?? [];
  return runs.length > 0 ? runs.map((run) => textOf(childOf(run, 't'))).join('') : textOf(childOf(item, 't'));
}

function patternsIn(styles: Element, isFirstEdition: boolean): string[] {
  const own = new Map(
    listIn(styles, 'numFmts').map(({ attributes }) => [
      Number(attributes.numFmtId),
      decoded(attributes.formatCode),
    ]),
  );
  return listIn(styles, 'cellXfs').map(({ attributes }) => {
    const id = Number(attributes.numFmtId ?? 0);
    return (id !== 0 && own.get(id)) || (isFirstEdition && firstEditionPattern(id)) || builtInPattern(id);
  });
}

const builtInPattern = (id: number): string => getFormatFromId(id) || 'General';

/** It took all East Asian formats for dates, and knew neither the accounting nor the Thai ones. */
function firstEditionPattern(id: number): string | undefined {
  if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58)) return 'yyyy-mm-dd';
  return (id >= 41 && id <= 44) || id > 58 ? 'General' : undefined;
}
