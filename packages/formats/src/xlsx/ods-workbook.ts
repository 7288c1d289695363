import { LIMITS } from '../limits';
import { lockedWorkbook } from '../other-formats';
import { momentIn } from './moments';
import { odsPatterns } from './ods-patterns';
import type { Parts } from './parts';
import { SHEET } from './places';
import { Sheet, type Value, type Workbook } from './sheet';
import { childOf, decoded, type Element, isTrue, listIn, parseXml } from './xml';

const MEDIA_TYPE = 'application/vnd.oasis.opendocument.spreadsheet';
const HOLDERS = ['table', 'table-rows', 'table-header-rows', 'table-row-group'];
const DURATION = /^(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/;
/** For a cell whose style names no format. */
const PATTERNS: Record<string, string> = { date: 'yyyy-mm-dd', time: 'hh:mm:ss', percentage: '0%' };

/** An OpenDocument spreadsheet, or nothing if the archive holds something else. */
export async function openOds(parts: Parts): Promise<Workbook | undefined> {
  if (!parts.has('mimetype') || !String(await parts.read('mimetype')).startsWith(MEDIA_TYPE))
    return undefined;
  parts.refuseLarge();
  const manifest = 'META-INF/manifest.xml';
  if (parts.has(manifest) && (await parts.read(manifest)).includes('encryption-data')) throw lockedWorkbook();
  const xml = await parts.read('content.xml');
  const root = await parseXml(xml, { parents: HOLDERS, take() {} });
  const own = listIn(root, 'automatic-styles');
  const shared = parts.has('styles.xml')
    ? listIn(await parseXml(await parts.read('styles.xml')), 'styles')
    : [];
  const patterns = odsPatterns([...shared, ...own]);
  const hiddenStyles = own
    .filter((style) => childOf(style, 'table-properties')?.attributes['table:display'] === 'false')
    .map(({ attributes }) => attributes['style:name']);
  const tables = listIn(childOf(root, 'body'), 'spreadsheet').filter(({ name }) => name === 'table');
  return {
    sheets: tables.map(({ attributes }, index) => ({
      name: decoded(attributes['table:name']) || `Sheet${index + 1}`,
      isHidden: hiddenStyles.includes(attributes['table:style-name']),
    })),
    isFrom1904: false,
    read: (index, maxRows) =>
      readTable(xml.subarray(tables[index].start, tables[index].end), patterns, maxRows),
  };
}

const repeats = ({ attributes }: Element, what: 'rows' | 'columns'): number =>
  Math.max(1, Number.parseInt(attributes[`table:number-${what}-repeated`], 10) || 1);
const isHidden = ({ attributes }: Element): boolean =>
  (attributes['table:visibility'] ?? 'visible') !== 'visible';

async function readTable(xml: Buffer, patterns: Map<string, string>, maxRows: number): Promise<Sheet> {
  const sheet = new Sheet();
  const columnStyles: string[] = [];
  let row = 0;
  const addColumns = (element: Element) => {
    if (element.name !== 'table-column') return element.children.forEach(addColumns);
    for (let left = repeats(element, 'columns'); left > 0 && columnStyles.length < LIMITS.columns; left--) {
      if (isHidden(element)) sheet.hiddenColumns.push(columnStyles.length);
      columnStyles.push(element.attributes['table:default-cell-style-name']);
    }
  };
  const addRows = (element: Element) => {
    const end = row + repeats(element, 'rows');
    let column = 0;
    for (const cell of element.children) {
      const { attributes } = cell;
      const [value, right] = [cellValue(cell, xml), column + repeats(cell, 'columns')];
      const style = attributes['table:style-name'] ?? element.attributes['table:default-cell-style-name'];
      const spans = [attributes['table:number-rows-spanned'], attributes['table:number-columns-spanned']];
      if (spans.some((span) => Number(span) > 1)) sheet.mergedRows.push(row);
      if (value === undefined && 'table:formula' in attributes && cell.children.length === 0)
        sheet.uncalculatedRows.push(row);
      for (; value !== undefined && column < right; column++) {
        const styled = patterns.get(style ?? columnStyles[column]) || 'General';
        const pattern = styled === 'General' ? (PATTERNS[attributes['office:value-type']] ?? styled) : styled;
        for (let at = row; at < end; at++) sheet.set(at, column, value, pattern);
      }
      column = right;
    }
    if (isHidden(element)) for (let at = row; at < Math.min(end, SHEET.rows); at++) sheet.hiddenRows.push(at);
    row = end;
  };
  await parseXml(xml, {
    parents: HOLDERS,
    take(element) {
      if (sheet.filledRows >= maxRows) return;
      if (element.name === 'table-row') addRows(element);
      else if (element.name.includes('column')) addColumns(element);
    },
  });
  return sheet;
}

function cellValue({ attributes, children }: Element, xml: Buffer): Value | undefined {
  const type = attributes['office:value-type'];
  if (type === 'boolean') return isTrue(attributes['office:boolean-value']);
  // LibreOffice saves a truth value with no format of its own as a formula that gives 1 or 0.
  const [, truth] = /^of:=(TRUE|FALSE)\(\)$/.exec(attributes['table:formula']) ?? [];
  if (truth) return isTrue(truth);
  const number = numberIn(type, attributes);
  if (Number.isFinite(number)) return number;
  const paragraphs = children.filter(({ name }) => name === 'p');
  const text = paragraphs.map((paragraph) => textIn(paragraph, xml)).join('\n');
  return decoded(attributes['office:string-value']) || text || undefined;
}

function numberIn(type: string | undefined, attributes: Element['attributes']): number | undefined {
  if (type === 'date') return momentIn(attributes['office:date-value']?.replace(/Z$/, '') ?? '', false);
  if (type !== 'time') return type === 'string' ? undefined : Number.parseFloat(attributes['office:value']);
  const [, sign, ...amounts] = DURATION.exec(attributes['office:time-value']) ?? [];
  const [days, hours, minutes, seconds] = amounts.map((amount) => Number(amount ?? 0));
  return (sign ? -1 : 1) * (days + (hours * 3600 + minutes * 60 + seconds) / 86_400);
}

/** Spaces beyond the first, tabs and line breaks are elements. */
function textIn(element: Element, xml: Buffer): string {
  const { name, attributes, children, contentStart, contentEnd, markup } = element;
  if (name === 's') return ' '.repeat(Math.min(Number(attributes['text:c'] ?? 1), LIMITS.cellLength + 1));
  if (name === 'tab') return '\t';
  if (name === 'line-break') return '\n';
  if (children.length === 0) return decoded(markup);
  let [text, done] = ['', contentStart];
  for (const child of children) {
    text += decoded(xml.toString('latin1', done, child.start)) + textIn(child, xml);
    done = child.end;
  }
  return text + decoded(xml.toString('latin1', done, contentEnd));
}
