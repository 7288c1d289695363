import { placeOf } from './places';
import { type Element, parseAgain, parseXml } from './xml';

export interface Cell {
  readonly column: number;
  readonly element: Element;
}

export interface Row {
  readonly index: number;
  readonly element: Element;
  readonly cells: readonly Cell[];
}

/** A row or a cell that does not name its place follows the one before. */
function rowOf(element: Element, previous: number): Row {
  let index = (Number(element.attributes.r) || previous + 2) - 1;
  const cells: Cell[] = [];
  let column = -1;
  for (const child of element.children) {
    if (child.name !== 'c') continue;
    if (child.attributes.r) ({ row: index, column } = placeOf(child.attributes.r));
    else column++;
    if (!(Number.isInteger(index) && index >= 0 && column >= 0)) throw new RangeError('A cell has no place');
    cells.push({ column, element: child });
  }
  return { index, element, cells };
}

/** Gives each row to `take`, until that returns true, and then the rest of the sheet. `before` is the row before its first. */
export function eachRow(xml: Buffer, take: (row: Row) => unknown, before = -1): Promise<Element> {
  let previous = before;
  return parseXml(xml, {
    parents: ['sheetData'],
    take(element) {
      const row = rowOf(element, previous);
      previous = row.index;
      return take(row);
    },
  });
}

/** Where each row is in a sheet's bytes, since parsed rows are too large to hold. */
export class RowIndex {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  constructor(private readonly xml: Buffer) {}

  add({ index, element }: Row): void {
    [this.starts[index], this.ends[index]] = [element.start, element.end];
  }

  has(index: number): boolean {
    return index in this.starts;
  }

  at(index: number): Row | undefined {
    if (!this.has(index)) return undefined;
    return rowOf(parseAgain(this.xml, this.starts[index], this.ends[index]), index - 1);
  }

  /** Where this row starts, or else the next that there is. */
  startFrom(index: number): number | undefined {
    for (let row = index; row < this.starts.length; row++) if (this.has(row)) return this.starts[row];
    return undefined;
  }
}
