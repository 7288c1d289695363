import { RELATIONSHIPS } from '../xlsx/parts';
import { MAIN } from '../xlsx/styles';
import { zipOf } from './archives';

export const SHEET = 'xl/worksheets/sheet1.xml';

export const text = (value: string) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
/** Styles count the workbook's `patterns` from 1. */
export const cell = (value: number | string, style = 0) => `<c s="${style}"><v>${value}</v></c>`;

interface Options {
  patterns?: string[];
  /** The rows of a second sheet. */
  other?: string[][];
  /** The cells of an Excel table. */
  tableAt?: string;
  change?: (sheet: string) => string;
}

const sheetOf = (rows: string[][]) =>
  `<worksheet xmlns="${MAIN}"><sheetData>${rows.map((cells, row) => `<row r="${row + 1}">${cells.join('')}</row>`).join('')}</sheetData></worksheet>`;

const relations = (...targets: [kind: string, path: string][]) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${targets.map(([kind, path], id) => `<Relationship Id="r${id}" Type="${RELATIONSHIPS}/${kind}" Target="${path}"/>`).join('')}</Relationships>`;

/** A workbook whose first sheet, "My data", has these cells' markup. */
export function workbookOf(
  rows: string[][],
  { patterns = [], other, tableAt, change = String }: Options = {},
) {
  const formats = patterns.map((code, index) => `<numFmt numFmtId="${164 + index}" formatCode='${code}'/>`);
  const styles = patterns.map((_, index) => `<xf numFmtId="${164 + index}"/>`);
  return zipOf({
    '[Content_Types].xml':
      '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/xl/calcChain.xml" ContentType="text/xml"/></Types>',
    '_rels/.rels': relations(['officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONSHIPS}"><sheets><sheet name="My data" sheetId="1" r:id="r0"/>${other ? '<sheet name="Other" sheetId="2" r:id="r1"/>' : ''}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(
      ['worksheet', 'worksheets/sheet1.xml'],
      ['worksheet', '/xl/worksheets/sheet2.xml'],
      ['styles', 'styles.xml'],
      ['calcChain', 'calcChain.xml'],
    ),
    'xl/styles.xml': `<styleSheet xmlns="${MAIN}"><numFmts>${formats.join('')}</numFmts><cellXfs><xf numFmtId="0"/>${styles.join('')}</cellXfs></styleSheet>`,
    'xl/calcChain.xml': '<calcChain/>',
    [SHEET]: change(sheetOf(rows)),
    'xl/worksheets/sheet2.xml': sheetOf(other ?? []),
    ...(tableAt && {
      'xl/worksheets/_rels/sheet1.xml.rels': relations(['table', '../tables/table1.xml']),
      'xl/tables/table1.xml': `<table xmlns="${MAIN}" name="Stock" ref="${tableAt}"><autoFilter ref="${tableAt}"/></table>`,
    }),
  });
}
