/** As much of a line of text, or of a sheet's row, as tells a title from a header. */
export interface LineShape {
  readonly line: number;
  /** 0 if it is empty. */
  readonly width: number;
  readonly filled: number;
  /** Its first cell. */
  readonly start: string;
  readonly isComment: boolean;
}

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

  const firstFull = lines.findIndex((shape) => !isEmpty(shape) && !isThin(shape) && !isTitle(shape));
  const lastGap = lines.slice(0, Math.max(0, firstFull)).findLastIndex(isEmpty);
  return lines.slice(lastGap + 1).find((shape) => !isEmpty(shape) && !isTitle(shape))?.line;
}

const isEmpty = ({ width }: LineShape): boolean => width === 0;

/** The header over a row index and one column, as data frames are saved. */
const isIndexHeader = ({ width, start }: LineShape): boolean => width === 2 && start === '';

/** The upper one, or 0 of nothing. */
export const median = (numbers: readonly number[]): number =>
  numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;
