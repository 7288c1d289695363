import { type Area, areaOf, columnName, type Place, placeOf } from './places';

/** In a formula, what may refer to cells, and what only looks as if it did. */
const TOKEN = new RegExp(
  [
    /"[^"]*"|#(?:N\/A|[A-Z/0]+[!?])/,
    /(?<sheet>(?:\[\d+\])?(?:'(?:[^']|'')*'|[\p{L}\d_.]+(?::[\p{L}\d_.]+)?)!)/u,
    /(?<area>\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+)(?![\p{L}\d_.(![])/u,
    /[\d.]+(?:E[+-]?\d+)?/,
    /(?<name>[\p{L}_\\][\p{L}\d_.\\]*)(?<columns>\[(?:'.|[^[\]']|\[(?:'.|[^[\]'])*\])*\])?(?<call>\()?/u,
    /(?<span>:)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);
/** They read cells that their arguments do not name. */
const ROVING = /^(INDIRECT|OFFSET|_xlfn\.ANCHORARRAY)$/i;

export interface Reference extends Area {
  /** In lower case. Left out, it is the formula's own. */
  readonly sheet?: string;
  /** How many of its ends keep to their row when the formula moves. */
  readonly fixedRows: 'none' | 'some' | 'all';
}

/** The cells that a formula on this row reads, or nothing if they cannot be told, as with a name. */
export function referencesIn(formula: string, row: number): Reference[] | undefined {
  const references: Reference[] = [];
  let sheet: string | undefined;
  for (const { groups = {} } of formula.matchAll(TOKEN)) {
    const { area, name, columns, call, span } = groups;
    if (span || groups.sheet?.includes(':')) return undefined;
    if (area) {
      const fixed = area.split(':').map((end) => !/(^|[A-Z])\d/.test(end));
      const fixedRows = fixed.every(Boolean) ? 'all' : fixed.some(Boolean) ? 'some' : 'none';
      references.push({ ...areaOf(area), sheet, fixedRows });
    } else if (columns?.includes('#This Row'))
      references.push({ ...areaOf(String(row + 1)), fixedRows: 'none' });
    else if (name && (call ? ROVING.test(name) : !/^(TRUE|FALSE)$/.test(name))) return undefined;
    sheet = groups.sheet
      ?.replace(/^'|'?!$/g, '')
      .replaceAll("''", "'")
      .toLowerCase();
  }
  return references;
}

/** The formula as a spreadsheet would copy it from one place to another. */
export function copied(formula: string, from: Place, to: Place): string {
  const move = (_: string, letters = '', digits = '') =>
    (/^[A-Z]/.test(letters) ? columnName(placeOf(letters).column + to.column - from.column) : letters) +
    (/^\d/.test(digits) ? Number(digits) + to.row - from.row : digits);
  return formula.replace(TOKEN, (token, _sheet, area) =>
    area ? token.replace(/(\$?[A-Z]+)?(\$?\d+)?/g, move) : token,
  );
}
