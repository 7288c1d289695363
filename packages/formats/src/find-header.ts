import { isNull } from '@emend/text';

/** As much of a line of text, or of a sheet's row, as tells a title from a header. */
export interface LineShape {
  readonly line: number;
  /** 0 if it is empty. */
  readonly width: number;
  readonly filled: number;
  /** Its first cell. */
  readonly start: string;
  readonly isComment: boolean;
  /** How many of its cells are numbers or dates. */
  readonly figures: number;
}

const MAX_TITLE_LINES = 5;

/** The first line that is not a title, or a remark that an empty line parts from the table. */
export function findHeader(lines: readonly LineShape[]): number | undefined {
  const written = lines.filter((shape) => !isEmpty(shape));
  const usualWidth = median(written.map(({ width }) => width));
  const usualFill = median(written.map(({ filled }) => filled));
  const isThin = (shape: LineShape) =>
    shape.filled < usualFill &&
    (shape.width < usualWidth || (shape.filled <= usualFill / 2 && !isIndexHeader(shape)));
  const isTitle = (shape: LineShape) =>
    shape.width === 1
      ? usualWidth > 1
      : isThin(shape) && (shape.isComment || (shape.filled === 1 && usualFill > 2));

  const loneName = usualWidth === 1 ? nameUnderTitle(lines) : undefined;
  if (loneName) return loneName;
  const firstFilled = written.findIndex(({ filled }) => filled >= usualFill);
  if (firstFilled > 0 && endsPreamble(written, firstFilled)) return written[firstFilled].line;

  const firstFull = lines.findIndex((shape) => !isEmpty(shape) && !isThin(shape) && !isTitle(shape));
  const lastGap = lines.slice(0, Math.max(0, firstFull)).findLastIndex(isEmpty);
  return lines.slice(lastGap + 1).find((shape) => !isEmpty(shape) && !isTitle(shape))?.line;
}

/** Whether a line is the names of the columns, under narrower lines such as "Account;1234". */
function endsPreamble(written: readonly LineShape[], place: number): boolean {
  const { width, filled, figures } = written[place];
  const [above, below] = [written.slice(0, place), written.slice(place + 1)];
  const signs = [
    above.length > 1,
    above.every((shape) => shape.width < width),
    median(below.map((shape) => shape.figures)) > 0,
  ];
  // Any one of them is also seen under a header that lacks a name.
  return figures === 0 && filled === width && signs.filter(Boolean).length > 1;
}

/** In one column a title is as wide as a row. It shows only by a gap or as a comment, and by the figures further down. */
function nameUnderTitle(lines: readonly LineShape[]): number | undefined {
  const start = lines.findIndex(({ figures }) => figures > 0);
  const [above, name] = [lines.slice(0, Math.max(0, start - 1)), lines[start - 1]];
  const rows = lines.slice(start).filter((shape) => !isEmpty(shape));
  const isParted =
    above.length > 0 && (isEmpty(above[above.length - 1]) || above.every(({ isComment }) => isComment));
  const isOverFigures = rows.filter(({ figures }) => figures).length > 0.9 * rows.length;
  const isName = name !== undefined && !isEmpty(name) && !isNull(name.start);
  return isParted && above.length <= MAX_TITLE_LINES && isName && isOverFigures ? name.line : undefined;
}

/** Years are not counted, since they often name columns. */
export const countFigures = (cells: readonly string[]): number =>
  cells.filter((cell) => /^[^\p{L}\d]*\d\P{L}*$/u.test(cell) && !/^(19|20)\d\d$/.test(cell)).length;

/** The header of a table that has none in its file. */
export const numberedHeader = (width: number): string[] =>
  Array.from({ length: width }, (_, column) => `Column ${column + 1}`);

const isEmpty = ({ width }: LineShape): boolean => width === 0;

/** The header over a row index and one column, as data frames are saved. */
const isIndexHeader = ({ width, start }: LineShape): boolean => width === 2 && start === '';

/** The upper one, or 0 of nothing. */
export const median = (numbers: readonly number[]): number =>
  numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;
